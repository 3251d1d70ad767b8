"""Sandbags, lanterns and the bodies of guards, which the thief carries and lets go at his own speed."""
