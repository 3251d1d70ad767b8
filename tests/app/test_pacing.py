"""Frames are paced by the display's refresh rate."""

from itertools import islice

import pygame
import pytest
from pytest import approx

from bamf.app import launch
from bamf.app.window import pacing


class FakeClock:
    """A fake clock stands in for the time module."""

    now = 0.0

    def perf_counter(self):
        return self.now

    def sleep(self, seconds):
        assert seconds >= 0
        self.now += seconds


@pytest.mark.parametrize(("rates", "expected"), [([75, 240], 75), ([144], 144), ([0], 60)])
def test_frames_follow_the_display_that_the_window_is_on(no_display, monkeypatch, rates, expected):
    monkeypatch.setattr(pacing, "time", FakeClock())
    monkeypatch.setattr(pygame.display, "get_desktop_refresh_rates", lambda: rates)
    with launch.opened("cpu") as app:
        assert [seconds for seconds, _ in islice(app.window.frames(), 3)] == approx([1 / expected] * 3)


def test_under_vsync_the_timer_misses_no_refresh_of_a_display_whose_rate_was_rounded_down(monkeypatch):
    monkeypatch.setattr(pacing, "time", clock := FakeClock())
    pacer, period, told = pacing.Pacer(), 1 / 143.9, 0
    for _ in range(1000):
        told += pacer.wait(143, has_vsync=True)
        clock.now = ((clock.now + 0.002) // period + 1) * period
    assert [clock.now / period, told / period] == approx([1001, 1000], abs=0.01)
