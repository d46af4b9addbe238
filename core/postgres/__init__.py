"""Django's Postgres backend, with a shorter way for the statements that every click makes."""
