import os
import shutil
import subprocess

import pytest
from hypothesis import HealthCheck, settings

os.environ["PYGAME_HIDE_SUPPORT_PROMPT"] = "1"
# Whatever the driver could do, the shaders must get by on the oldest GL that Bamf supports.
os.environ["MESA_GL_VERSION_OVERRIDE"] = "3.3"
os.environ["MESA_GLSL_VERSION_OVERRIDE"] = "330"

settings.register_profile(
    "seeded", derandomize=True, deadline=None, max_examples=40, suppress_health_check=list(HealthCheck)
)
settings.register_profile("thorough", settings.get_profile("seeded"), derandomize=False, max_examples=600)
settings.load_profile("seeded")


@pytest.fixture(autouse=True)
def home(tmp_path, monkeypatch):
    """No test sees or touches the developer's own levels and drafts."""
    monkeypatch.setenv("BAMF_HOME", str(tmp_path / "home"))
    return tmp_path / "home"


def lacking(what):
    """A developer's machine may do without; CI may not."""
    if os.environ.get("CI"):
        pytest.fail(f"CI must have {what}")
    pytest.skip(f"needs {what}")


@pytest.fixture(scope="session")
def gl():
    from bamf.lighting import BackendError, open_renderer

    try:
        open_renderer("gl", (8, 8)).close()
    except BackendError as error:
        lacking(f"OpenGL ({error})")
    return "gl"


@pytest.fixture(scope="session", params=["cpu", "gl"])
def backend(request):
    return request.getfixturevalue("gl") if request.param == "gl" else "cpu"


@pytest.fixture(scope="session")
def display():
    """A private X server."""
    if not (shutil.which("Xvfb") and shutil.which("xdotool")):
        lacking("Xvfb and xdotool")
    command = ["Xvfb", "-displayfd", "1", "-screen", "0", "1600x1000x24", "-nolisten", "tcp", "-noreset"]
    with subprocess.Popen(command, stdout=subprocess.PIPE, stderr=subprocess.DEVNULL, text=True) as server:
        yield ":" + server.stdout.readline().strip()
        server.terminate()


@pytest.fixture
def no_display(monkeypatch):
    """For the game in this process, which then has a window that nobody sees, and no sound."""
    monkeypatch.setenv("SDL_VIDEODRIVER", "dummy")
    monkeypatch.setenv("SDL_AUDIODRIVER", "none")
