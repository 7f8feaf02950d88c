"""The settings: how they are written, checked, overridden, compared and edited."""
