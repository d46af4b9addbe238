"""A game as data: what its file can say, and whether that holds together. `rules.defined` plays it."""
