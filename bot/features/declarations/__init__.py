"""Play in one's own words."""
