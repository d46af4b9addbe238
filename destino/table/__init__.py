"""The play screen, which draws on every app."""
