"""One process for each model: the pool, whose turn it is, and the two ends of the channel."""
