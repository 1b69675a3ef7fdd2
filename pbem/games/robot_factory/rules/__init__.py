"""The rules, which change a board and tell what happened."""
