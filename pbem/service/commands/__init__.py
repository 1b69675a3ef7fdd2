"""The judge's commands. `help.GROUPS` lists them all."""
