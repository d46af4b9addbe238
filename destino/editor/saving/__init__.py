"""What becomes of a draft: its review, saving it, and the game's file."""
