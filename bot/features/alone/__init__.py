"""Open play: the oracle, a drawn job, and the question of a player who is their own GM."""
