"""This package has the parts that menus are made of, and the hints and notices that are shown over play."""
