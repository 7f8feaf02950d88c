"""Works out which language a text is in, from its script and from its words."""
