"""eSpeak NG, from its wheel."""
