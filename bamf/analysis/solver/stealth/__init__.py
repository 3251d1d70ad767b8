"""What the solver adds when the guards are in.

The search for a route is the same. A move that is noticed is tried again at a time when a forecast says that nobody
will be looking, and each change of tactics, such as a lure or a lamp put out, is searched apart from the others.

- `scheduler` tries a move, and learns from its being noticed.
- `branch` shares the moves between the sets of tactics, and `subsearch` searches under one set.
- `tactics` says what those are, and offers the moves against a guard.
- `remedies` finds the lamps, switches, doors and guards to go for when the thief is seen at an objective.
- `timing` plans the waits that let a noticed move, and the moves before it, pass unseen.
- `forecast` says when a place will be watched, since a guard who is left alone is a function of time.
- `rollout` runs a move among the guards.
"""
