"""What the overlay shows of guards and cameras: cones, meters, aim, keys, and where a guard was last seen."""
