"""The small menus that open when someone points at an aspect or at a character's token."""
