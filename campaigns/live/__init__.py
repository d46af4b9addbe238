"""Live delivery: from a committed event to every socket that may know of it."""
