"""The whole-map operations agree with plain loops."""

from itertools import groupby, product

import numpy as np
import pytest

from bamf.geometry.masks import label_runs, run_lengths, runs_holding, shifted


@pytest.mark.parametrize("shape", [(1, 1), (1, 9), (9, 1), (7, 12)])
@pytest.mark.parametrize("density", [0, 0.5, 0.8, 1])
def test_runs_and_shifts_match_plain_loops(shape, density):
    rng = np.random.default_rng(sum(shape))
    mask, marks = (rng.random(shape[::-1]) < density).T, rng.random(shape) < 0.2
    labels, lengths, held = np.zeros((3, *shape), int)
    for y, row in enumerate(mask):
        for run in (list(xs) for is_set, xs in groupby(range(len(row)), row.__getitem__) if is_set):
            labels[y, run], lengths[y, run], held[y, run] = labels.max() + 1, len(run), marks[y, run].any()
    assert np.array_equal(label_runs(mask), labels)
    assert np.array_equal(run_lengths(mask), lengths)
    assert np.array_equal(runs_holding(mask, marks), held)
    for right, down, outside in product((-13, -2, 0, 1), (-1, 0, 3, 13), (False, True)):
        expected = np.pad(mask, 13, constant_values=outside)[13 + down :, 13 + right :][: shape[0], : shape[1]]
        assert np.array_equal(shifted(mask, right, down, outside), expected)
