"""A play-by-email judge."""
