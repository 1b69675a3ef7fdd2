"""The rules, which change the state and announce what happened."""
