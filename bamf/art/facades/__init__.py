"""This package draws a level as it looks from outside, which is what covers the places that have never been seen."""
