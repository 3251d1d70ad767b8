"""The geometry of sun and sky, which both back ends share."""
