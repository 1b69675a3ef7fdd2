"""What several games share: grids and paths."""
