"""One roll against several targets, each of whom then has a single attack of their own to play out."""
