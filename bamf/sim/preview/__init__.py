"""Predicts what a click would do by calling the rules themselves."""
