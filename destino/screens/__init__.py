"""What each kind of open page is sent: which of its regions follow which changes."""
