"""Updates in, messages out."""
