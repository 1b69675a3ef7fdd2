"""What a player may write."""
