"""The cover hides all that the thief cannot see. It shows the buildings from outside, and the rooms as last seen."""
