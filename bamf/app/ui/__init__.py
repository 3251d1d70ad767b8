"""Menus that work alike by mouse and by keyboard, laid out on a sheet of 1280 x 720 units and drawn at any size."""
