"""The geometry and shading of lamps, which both back ends and the probe share.

A lamp is a disc-shaped area light. Its soft shadows are analytic, in the manner of penumbra wedges, and take no
samples:

1. emitters.py turns each lamp into one or more ellipses that touch no solid, called emitters.
2. casters.py builds the umbra and penumbra that one solid casts from one emitter.
3. horizon.py culls the solids and texels that nearer solids already hide.
4. shadows.py runs those three stages over a scene.
5. culling.py finds the casters whose penumbras cross each block of texels (see blocks.py).
6. spans.py finds the fraction of an emitter that each texel can see, and shading.py multiplies it by the falloff.

Stages 1 and 2 are written for boxes. For the other shapes they are clusters.py, and then silhouettes.py and
shape_casters.py. Stage 6 has box_spans.py and shape_spans.py. Stages 5 and 6 are SIMD code, written with lanes.py.

Mirrors and glass add to stage 4. images.py adds an emitter behind each mirror that a lamp reaches, and panes.py gives
emitters casters that carry a colour. Both find their casters with legs.py. Before them, splitting.py and slices.py
keep the emitters off the mirrors and panes. In stage 6, tints.py applies the colours.

signatures.py hashes each emitter for the tile cache.

Stages 2, 3, 5 and 6 work in emitter space: world space, moved and scaled so that the emitter is the unit disc at the
origin.
"""
