"""Text in, speakable sentences out. Pure and incremental."""
