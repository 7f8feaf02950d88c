"""The web page: its files, the routes behind it, and the start of the HTTP server."""
