"""/draw."""
