"""An account's address, and the SMTP server that reaches it. The letters are journal.inbox's."""
