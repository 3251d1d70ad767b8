"""Measurements that need more than the game itself installs."""
