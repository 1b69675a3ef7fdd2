"""What a game is, and how a list of orders is run."""
