"""Setting up a campaign together: its issues, its faces and places, and the phase trio."""
