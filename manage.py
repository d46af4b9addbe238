#!/usr/bin/env python3
"""The `destino` command, for a checkout."""

from destino.server.cli import main

if __name__ == "__main__":
    main()
