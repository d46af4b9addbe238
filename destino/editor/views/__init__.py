"""The editor's pages, and what their forms post."""
