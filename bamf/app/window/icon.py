"""The window's icon is the thief's head and shoulders."""

import pygame

from bamf.art.characters.figures import figure_picture, pose_figure

_SIZE = 64  # pixels, which show one tile


def window_icon() -> pygame.Surface:
    picture, _ = figure_picture(pose_figure("thief", "idle", 0), 1, (0, 0), _SIZE)
    drawn, icon = picture.get_bounding_rect(), pygame.Surface((_SIZE, _SIZE), pygame.SRCALPHA)
    icon.blit(picture, (_SIZE // 2 - drawn.centerx, -drawn.top))
    return icon
