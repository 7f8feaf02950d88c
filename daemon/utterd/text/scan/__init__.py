"""The first stages of reading: they clean characters, obey markup and gather whole words."""
