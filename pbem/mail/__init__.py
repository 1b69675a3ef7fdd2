"""Mail in and out. It knows no game."""
