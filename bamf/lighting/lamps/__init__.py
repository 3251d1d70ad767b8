"""The geometry and shading of lamps, which both back ends and the probe share."""
