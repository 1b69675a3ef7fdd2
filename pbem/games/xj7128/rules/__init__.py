"""The rules, each citing its number in the manual."""
