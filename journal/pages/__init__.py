"""The journal's pages: who reads them, and the links between them."""
