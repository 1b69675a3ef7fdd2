"""Bots for ships, for fighters and for the referee of a test game."""
