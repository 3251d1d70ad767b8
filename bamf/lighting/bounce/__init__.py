"""Bounced light, by radiosity on patches of the solids' faces. Both back ends and the probe share all of it.

The world is ruled into square cells, and chunks of 4 x 4 cells. A chunk is worked on only when some point needs it.

1. faces.py lists the faces of the solids and panes that touch a chunk, and patches.py cuts those into patches.
2. trapezoids.py cuts the air of each cell into trapezoids, with a node at each corner.
3. visibility.py finds exactly what each patch and node sees, and keeps that as weighted links to patches.
4. lamplight.py and daylight.py find the light that falls straight on each patch.
5. transport.py passes that along the links, for three bounces, and turns what reaches each node into its fill.
6. tiles.py lists the trapezoids in each tile of a light map, for cpu/bounce.py or gl/bounce.py to paint.

linker.py runs stages 1 to 3 for what listing.py finds that a request depends on, or ahead of need for the blocks of
ahead.py, and field.py runs 4 and 5. Their results are kept in the tables of layout.py, which storage.py grows and
compaction.py clears of what is no longer in use.

No patch and no trapezoid reaches through a face, so nothing leaks. Every stage starts from the scene alone, in a fixed
order, so what is kept changes only how long an answer takes.
"""
