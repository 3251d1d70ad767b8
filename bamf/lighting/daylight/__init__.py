"""The geometry of sun and sky, which both back ends share. Either kind of light is called a daylight.

A daylight is the average of many parallel lights, whose directions are evenly spread. For each direction:

1. envelope.py finds where each ray first hits a solid, which is the exact outline of the lit area.
2. edges.py turns that outline into edges that step the light up or down along each row of texels.

Those two steps know only boxes. For a scene that has other shapes, edges.py calls outlines.py to do both.

A back end draws the edges of all the directions into one buffer. A prefix sum along each row then counts the directions
that reach each texel. This is scanline polygon filling by signed accumulation, as in font rasterisers, so no shadow is
ever filled in and the cost follows the length of the outlines.

Glass and mirrors add a second list of edges, whose steps have three channels. tints.py finds them:

1. beams.py finds the faces of panes that a direction's rays cross, and the envelope of the rays that a mirror reflects.
2. strips.py cuts those rays into strips of one colour, and outlines each.

points.py follows the same directions back from single points, for the probe. refinement.py gives a bright daylight more
directions among glass.
"""
