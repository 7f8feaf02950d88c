"""Front ends, which turn a protocol's messages into requests and speech back into replies."""
