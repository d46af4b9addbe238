"""The pages on which a GM makes and changes a game of their own."""
