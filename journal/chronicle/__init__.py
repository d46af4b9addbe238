"""What happened in each session, and the campaign's home page."""
