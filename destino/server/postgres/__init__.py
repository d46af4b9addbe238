"""The database behind a command: a private cluster, or the one that DATABASE_URL names."""
