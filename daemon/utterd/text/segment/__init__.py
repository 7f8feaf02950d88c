"""Groups words into sentences, and cuts those that are too long for an engine."""
