"""The orders: their syntax, and whom they set to work."""
