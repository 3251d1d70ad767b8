"""Measure how much of the screen is featureless dark in play: `python -m benchmarks.featureless [LEVEL...]`.

Frames are taken at even intervals from the campaign's replays, at 720p.
"""

from pathlib import Path
from typing import Annotated

import numpy as np
import typer
from PIL import Image

from bamf.app.export.stills import SIZE, stills
from bamf.data import LEVELS
from bamf.level import load_level
from bamf.level.files import campaign_names
from bamf.replay.format import read_replay
from bamf.sim.runtime import LevelRuntime

_BLOCK = 40  # pixels
_BRIGHTEST, _MOST_DEVIATION = 63, 4
# Pixels are averaged in squares of this size first, so that grain does not count as a feature.
_GRAIN = 4
_TARGET = 0.1
_SHEET_COLUMNS, _SHEET_SHRINK = 3, 2


def featureless_share(frame: Image.Image) -> float:
    """Return the share of a frame's blocks in which no channel is bright, and the brightest channel hardly varies."""
    values = np.asarray(frame.reduce(_GRAIN)).max(axis=2)
    side = _BLOCK // _GRAIN
    blocks = values.reshape(values.shape[0] // side, side, -1, side)
    return float(np.mean((blocks.max(axis=(1, 3)) <= _BRIGHTEST) & (blocks.std(axis=(1, 3)) < _MOST_DEVIATION)))


def sampled_frames(name: str, count: int) -> list[Image.Image]:
    replay = read_replay(LEVELS / f"{name}.replay")
    ticks = [round(replay.length * (index + 0.5) / count) for index in range(count)]
    return list(stills(LevelRuntime(load_level(LEVELS / f"{name}.bamf")), replay, ticks))


def contact_sheet(frames: list[Image.Image]) -> Image.Image:
    width, height = (side // _SHEET_SHRINK for side in SIZE)
    sheet = Image.new("RGB", (width * _SHEET_COLUMNS, height * -(-len(frames) // _SHEET_COLUMNS)))
    for index, frame in enumerate(frames):
        row, column = divmod(index, _SHEET_COLUMNS)
        sheet.paste(frame.reduce(_SHEET_SHRINK), (column * width, row * height))
    return sheet


def main(
    names: Annotated[list[str] | None, typer.Argument(help="Levels of the campaign. By default, all")] = None,
    frames: Annotated[int, typer.Option(min=1, help="How many frames to take from each level")] = 12,
    sheets: Annotated[Path | None, typer.Option(help="A folder in which to write each level's contact sheet")] = None,
) -> None:
    if unknown := set(names or ()) - set(campaign_names()):
        raise typer.BadParameter(f"the campaign has no level {', '.join(unknown)}")
    shares = []
    for name in names or campaign_names():
        pictures = sampled_frames(name, frames)
        shares += [featureless_share(picture) for picture in pictures]
        print(f"{name}: median {np.median(shares[-frames:]):.1%}, worst {max(shares[-frames:]):.1%}", flush=True)
        if sheets:
            sheets.mkdir(parents=True, exist_ok=True)
            contact_sheet(pictures).save(sheets / f"{name}.png")
    print(f"All {len(shares)} frames: median {np.median(shares):.1%}, against a target of at most {_TARGET:.0%}")


if __name__ == "__main__":
    typer.run(main)
