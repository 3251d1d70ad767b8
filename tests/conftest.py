"""These fixtures give each test a home folder of its own, and start the displays that some tests need."""

import gc
import io
import os
import shutil
import subprocess
import sys
import tempfile
import time
from contextlib import contextmanager
from functools import lru_cache
from pathlib import Path

import pytest
from hypothesis import HealthCheck, settings
from hypothesis.internal.conjecture import providers
from hypothesis.internal.constants_ast import Constants

os.environ["PYGAME_HIDE_SUPPORT_PROMPT"] = "1"
# Whatever the driver could do, the shaders must get by on the oldest GL that Bamf supports.
os.environ["MESA_GL_VERSION_OVERRIDE"] = "3.3"
os.environ["MESA_GLSL_VERSION_OVERRIDE"] = "330"
# Many containers turn bytecode off. Each of the hundred programs that the tests start would then parse all of numba.
os.environ.pop("PYTHONDONTWRITEBYTECODE", None)
sys.dont_write_bytecode = False
# The arrays are small, and the idle threads of numpy's BLAS would spin on the other workers' cores.
os.environ["OPENBLAS_NUM_THREADS"] = "1"

settings.register_profile(
    "seeded", derandomize=True, deadline=None, max_examples=40, suppress_health_check=list(HealthCheck)
)
settings.register_profile("thorough", settings.get_profile("seeded"), derandomize=False, max_examples=600)
settings.load_profile("seeded")

LEVELS_WITHOUT_OPTICS = "pawnshop", "viaduct", "house", "customs", "gasworks", "mint"


@pytest.hookimpl(trylast=True)
def pytest_collection_modifyitems(config, items):
    """Order the tests so that no two workers compile the same kernel or play the same campaign replay.

    Each worker is dealt one stretch of the list, and an idle one takes from the end of another's. The first stretch
    starts by compiling the kernels. Meanwhile the second runs the `early` tests, beginning with those of the
    levels that have no mirrors, stained glass or bounce.
    """
    early = [item for item in items if item.get_closest_marker("early")]
    early.sort(key=lambda item: not any(name in item.name for name in LEVELS_WITHOUT_OPTICS))
    rest = [item for item in items if not item.get_closest_marker("early")]
    rest.sort(key=lambda item: (not item.get_closest_marker("compiles"), item.path.parent.name != "lighting"))
    second_stretch = len(items) // getattr(config, "workerinput", {}).get("workercount", 1)
    items[:] = rest[:second_stretch] + early + rest[second_stretch:]


@pytest.fixture(scope="session", autouse=True)
def remembered_drawings():
    """Rasterise each SVG document once. Hundreds of tests start the game, whose title screen has the same skyline."""
    import pygame

    load = pygame.image.load

    @lru_cache(maxsize=1024)
    def load_svg(document):
        return load(io.BytesIO(document), "drawing.svg")

    def load_any(file, namehint=""):
        return load_svg(file.getvalue()).copy() if namehint == "drawing.svg" else load(file, namehint)

    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(pygame.image, "load", load_any)
        yield


@pytest.fixture(scope="session", autouse=True)
def frozen_heap():
    """Hide the modules and tests from the garbage collector for good. The game would walk them for each level."""
    gc.freeze()
    with pytest.MonkeyPatch.context() as patch:
        for name in ("freeze", "unfreeze"):
            patch.setattr(gc, name, lambda: None)
        yield


@pytest.fixture(autouse=True)
def home(tmp_path, monkeypatch):
    """Point BAMF_HOME at a temporary folder, so that no test touches the developer's own levels and drafts."""
    monkeypatch.setenv("BAMF_HOME", str(tmp_path / "home"))
    return tmp_path / "home"


@pytest.fixture(autouse=True)
def draw_no_constants_from_source(monkeypatch):
    """Even with a fixed seed, Hypothesis draws literals from whichever of our modules earlier tests have imported."""
    monkeypatch.setattr(providers, "_get_local_constants", Constants)
    monkeypatch.setattr(providers, "CONSTANTS_CACHE", {})


def lacking(what):
    """Skip a test that needs something which this machine lacks, or fail it in CI."""
    if os.environ.get("CI"):
        pytest.fail(f"CI must have {what}")
    pytest.skip(f"needs {what}")


@pytest.fixture(scope="session")
def gl():
    """Return the name of the GL back end, if this machine has OpenGL."""
    from bamf.lighting import BackendError, open_renderer

    try:
        open_renderer("gl", (8, 8)).close()
    except BackendError as error:
        lacking(f"OpenGL ({error})")
    return "gl"


@pytest.fixture(scope="session", params=["cpu", "gl"])
def backend(request):
    """Run a test once with each lighting back end."""
    return request.getfixturevalue("gl") if request.param == "gl" else "cpu"


@pytest.fixture(scope="module")
def renderer(backend, request):
    """Yield a renderer of each back end, whose size is the test module's SIZE."""
    from bamf.lighting import open_renderer

    with open_renderer(backend, request.module.SIZE) as opened:
        yield opened


@contextmanager
def serving(*command, **options):
    """Run a program that the tests need, for as long as they need it."""
    if not shutil.which(command[0]):
        lacking(command[0])
    with subprocess.Popen(command, stderr=subprocess.DEVNULL, text=True, **options) as server:
        try:
            yield server
        finally:
            server.terminate()


@contextmanager
def x_server(size="1600x1000"):
    """Run a private X server, and yield its display's name."""
    if not shutil.which("xdotool"):
        lacking("xdotool")
    options = "-displayfd", "1", "-screen", "0", f"{size}x24", "-nolisten", "tcp", "-noreset"
    with serving("Xvfb", *options, stdout=subprocess.PIPE) as server:
        yield ":" + server.stdout.readline().strip()


@pytest.fixture(scope="session")
def display():
    """Yield a private X display, which is shared by all the tests in this process."""
    with x_server() as name:
        yield name


@pytest.fixture
def large_display():
    with x_server("3840x2160") as name:
        yield name


@pytest.fixture
def managed_display(tmp_path):
    """Yield an X display with a window manager, which gives focus on a click and makes windows full screen."""
    with x_server() as name:
        environment = os.environ | {"DISPLAY": name, "XDG_CONFIG_HOME": str(tmp_path), "XDG_CACHE_HOME": str(tmp_path)}
        with serving("openbox", "--startup", "echo ready", env=environment, stdout=subprocess.PIPE) as manager:
            assert "ready\n" in manager.stdout
            yield name


@pytest.fixture
def weston():
    """Return a context manager that runs a Wayland compositor, and yields the environment for a game on it."""

    @contextmanager
    def start(*options, **settings):
        # The path of a socket has to be short, which pytest's own folders are not.
        with tempfile.TemporaryDirectory() as folder:
            command = "weston", "--no-config", "--use-pixman", "--socket=bamf", "--shell=kiosk-shell.so", *options
            with serving(*command, env=os.environ | {"XDG_RUNTIME_DIR": folder, **settings}) as server:
                while not Path(folder, "bamf").exists():
                    assert server.poll() is None
                    time.sleep(0.02)
                yield {"XDG_RUNTIME_DIR": folder, "WAYLAND_DISPLAY": "bamf", "SDL_VIDEODRIVER": "wayland"}

    return start


@pytest.fixture
def no_display(monkeypatch):
    """Give a game in this process a window that nobody sees, and no sound."""
    monkeypatch.setenv("SDL_VIDEODRIVER", "dummy")
    monkeypatch.setenv("SDL_AUDIODRIVER", "none")


@pytest.fixture
def hint_yard(tmp_path):
    """Write the level of `helpers.hint_yard` to a file, and return its path."""
    from helpers.hint_yard import HINT_YARD

    (tmp_path / "yard.bamf").write_text(HINT_YARD)
    return tmp_path / "yard.bamf"
