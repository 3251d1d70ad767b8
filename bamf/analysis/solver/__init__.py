"""The solver, which proves that a level can be won by finding a route with the real simulation.

It is a greedy best-first search with deferred evaluation: a move is ranked by a heuristic, and simulated only when it
is chosen. The search is not complete, so finding no route proves nothing. Read it in this order:

- `search` has the searches that can be asked for, and checks the route that one finds. `budget` limits it.
- `scheduler` shares the moves between subsearches.
- `worlds` says which states of the world differ, which are further on, and what the goals are in each.
- `subsearch` searches the thief's movement while the world stays in one state.
- `frontier` is a subsearch's open list, and ranks the moves.
- `moves` defines the moves, and `rollout` runs one through the simulation.
- `navigation` holds the teleport targets and the distance heuristic.
- `stealth` adds what is needed with the guards in.
- `barriers` works out which door, shutter or boards stopped a search that failed.
- `problems` turns a result into errors and warnings.
"""
