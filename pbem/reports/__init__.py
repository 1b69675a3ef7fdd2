"""Text, HTML and pictures. It knows no game."""
