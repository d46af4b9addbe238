"""Progress counters. They roll no dice, and every campaign has them whatever its game."""
