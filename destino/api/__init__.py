"""The conventions that every API route shares, and the routes that belong to no app."""
