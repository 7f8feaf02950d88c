"""Audio stages that work on a stream. Each gives the same samples however its input is cut."""
