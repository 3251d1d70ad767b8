"""Tests of the disk cache of compiled kernels, as a program that uses the library meets it."""

import gc
import os
import shutil
import subprocess
import sys
import time
from pathlib import Path

import numba
import numpy as np
import pygame
import pytest

import bamf
from bamf.lighting import kernel_cache
from bamf.lighting.jit import kernel

DAY = 24 * 3600


def triple(number):
    return 3 * number


@pytest.fixture
def launch(tmp_path, monkeypatch):
    """Return a function that runs a kernel as a new process would, and returns whether it had to compile."""
    monkeypatch.setattr(numba.config, "CACHE_DIR", str(tmp_path / "cache"))

    def compiles(number=14):
        kernel_cache._folder.cache_clear()
        compiled = kernel(triple)
        assert compiled(number) == 3 * number
        return bool(compiled.stats.cache_misses)

    yield compiles
    kernel_cache._folder.cache_clear()


def aged(path, days):
    path.parent.mkdir(parents=True, exist_ok=True)
    path.touch()
    os.utime(path, (time.time() - days * DAY,) * 2)
    return path


def test_a_kernel_that_was_loaded_can_be_compiled_into_another(launch):
    assert launch()
    loaded = kernel(triple)
    assert numba.njit(lambda number: loaded(number) + 1)(14) == 43
    assert loaded.stats.cache_hits


def test_each_signature_compiles_once(launch):
    assert [launch(14), launch(0.5), launch(14), launch(0.5)] == [True, True, False, False]


@pytest.mark.parametrize(
    "damage",
    [
        lambda data: b"",
        lambda data: data[: len(data) // 2],
        lambda data: b"garbage" * 99,
        lambda data: data[:400] + bytes(byte ^ 255 for byte in data[400:464]) + data[464:],
    ],
    ids=["empty", "truncated", "garbage", "machine code"],
)
def test_a_damaged_file_is_rebuilt(launch, tmp_path, damage):
    launch()
    (file,) = tmp_path.rglob("*.nbc")
    file.write_bytes(damage(file.read_bytes()))
    assert [launch(), launch()] == [True, False]


def test_a_folder_that_cannot_be_made_only_costs_compiling(launch, tmp_path):
    (tmp_path / "cache").write_bytes(b"")
    assert [launch(), launch()] == [True, True]


def test_a_full_disk_only_costs_compiling(launch):
    resource = pytest.importorskip("resource")
    limits = resource.getrlimit(resource.RLIMIT_FSIZE)
    resource.setrlimit(resource.RLIMIT_FSIZE, (100, limits[1]))
    try:
        on_a_full_disk = [launch(), launch()]
    finally:
        resource.setrlimit(resource.RLIMIT_FSIZE, limits)
    assert [*on_a_full_disk, launch(), launch()] == [True, True, True, False]


def test_only_bamfs_own_files_unused_for_a_month_are_removed(launch, tmp_path):
    launch()
    (own,) = tmp_path.rglob("*.nbc")
    root, index = tmp_path / "cache", "lighting_ab/tree._fill_tree-45.py311.nbi"
    old = [aged(own.with_name("old.nbc"), 40), aged(root / ("a" * 16) / index, 40).parents[1]]
    kept = [
        aged(own, 20),
        aged(own.with_name("other-version.nbc"), 20),
        aged(root / ("b" * 16) / index, 20),
        aged(root / ("c" * 16) / "other_ab/program.f-1.py311.nbi", 400),
    ]
    assert not launch()
    assert [path for path in old + kept if path.exists()] == kept
    assert own.stat().st_mtime > time.time() - DAY, "a file in use must never grow old"


PROBE = """
from bamf.lighting.jit import kernel
from bamf.render.factors import (
    FACTOR,
)

@kernel
def scaled(number):
    return FACTOR * number
"""
PROGRAM = """
from bamf.lighting import Scene
from bamf.lighting.solids import bvh
from bamf.render.probe import scaled
Scene([(0, 0, 1, 1)]).solids.bvh
print(scaled(1), len(scaled.stats.cache_misses), len(bvh._fill_nodes.stats.cache_misses))
"""


def test_an_edit_recompiles_just_the_kernels_that_could_depend_on_it(tmp_path):
    def run():
        environment = os.environ | {"NUMBA_CACHE_DIR": str(tmp_path / "cache")}
        output = subprocess.check_output([sys.executable, "-B", "-c", PROGRAM], cwd=tmp_path, env=environment)
        return [int(word) for word in output.split()]

    render = shutil.copytree(Path(bamf.__file__).parent, tmp_path / "bamf") / "render"
    (render / "probe.py").write_text(PROBE, "utf-8")
    (render / "factors.py").write_text("from bamf.render import base\nFACTOR = base.VALUE", "utf-8")
    (render / "base.py").write_text("VALUE = 2", "utf-8")
    assert run() == [2, 1, 1]
    (render / "base.py").write_text("VALUE = 3", "utf-8")
    with (render / "compose" / "cpu.py").open("a", encoding="utf-8") as file:
        file.write("# A comment.\n")
    assert run() == [3, 1, 0]


def test_a_program_shipped_without_its_sources_runs_and_if_frozen_caches_until_it_is_rebuilt(
    launch, tmp_path, monkeypatch
):
    monkeypatch.setattr(triple, "__code__", triple.__code__.replace(co_filename=str(tmp_path / "absent.py")))
    assert [launch(), launch()] == [True, True]
    monkeypatch.setattr(sys, "frozen", True, raising=False)
    monkeypatch.setattr(sys, "executable", str(aged(tmp_path / "game.exe", 2)))
    assert [launch(), launch()] == [True, False]
    aged(tmp_path / "game.exe", 1)
    assert launch()


def brighten(pixels):
    pixels[0, 0] = max(pixels[0, 0], pixels[0, 1], pixels[1, 1])  # Numba catches an error while it types this.


def test_compiling_leaves_no_surface_locked(launch):
    surface = pygame.Surface((2, 2), 0, 32)
    gc.disable()  # A collection at the right moment would hide the fault.
    try:
        kernel(brighten)(np.asarray(surface.get_view("2")))
        assert not surface.get_locked()
    finally:
        gc.enable()
