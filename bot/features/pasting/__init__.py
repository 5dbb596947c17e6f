"""A sheet in a person's own words, in any game: pasted from paper, and changed by /set."""
