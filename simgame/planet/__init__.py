"""A planet: its grid, terrain and resources, and the rules for what may stand where."""
