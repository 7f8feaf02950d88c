"""The HTTP server, with OpenAI's speech API, health and metrics. It is imported only if in use."""
