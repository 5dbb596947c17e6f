"""Finding a rule."""
