"""This package stores settings, records and unfinished runs between launches. It needs no window."""
