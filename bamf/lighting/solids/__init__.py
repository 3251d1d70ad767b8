"""The solids, which are the shapes that block light (occluders), and the geometry that all kinds of light share.

1. shapes.py has the shapes that users give, and tracing.py makes them from tile grids and sprites.
2. collection.py checks them, with polygons.py, and puts them in the arrays of table.py.
3. bvh.py indexes their bounding boxes.
4. rays.py casts rays at them, and tests points against them.

Kernels know three kinds of solid. A box is an upright rectangle, and has the fastest code. A ring is a closed loop of
edges, and a round is a circle.

An edge is one-sided: the edge from p to q stops only light that comes from its front, which is the side where
cross(q - p, point - p) is positive. A polygon's edges face outwards, so they stop light as it enters. A lit solid's
edges face inwards, so they stop light as it leaves. A segment is a ring of two edges, back to back.
"""
