"""The parts that menus are made of, and the hints and notices shown over play."""
