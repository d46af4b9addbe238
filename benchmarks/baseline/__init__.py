"""The least that a Django team would write for a live fate point, with Channels and Redis."""
