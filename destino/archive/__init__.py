"""A whole campaign as one file, and back. The format is in docs/archive-format.md."""
