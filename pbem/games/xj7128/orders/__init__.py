"""What players and the referee can write."""
