"""A fight in any game: bringing enemies in, beginning it and ending it."""
