"""Players that need no mail."""
