"""The judge: sign-in, commands, lobby, deadlines and the daemon. It names no game."""
