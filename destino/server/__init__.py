"""How Destino runs: the command line, its data folder, Postgres and the web server."""
