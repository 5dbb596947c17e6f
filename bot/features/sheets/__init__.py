"""What sheets have in common in every game: joining, the roster, names, and coming and going."""
