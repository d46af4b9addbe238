"""Live delivery: from a committed event to every socket that may know of it."""

STALL_SECONDS = 10  # how long a socket may leave something unread
