"""Real, throw-away servers on loopback ports. tests/conftest.py offers them as fixtures."""
