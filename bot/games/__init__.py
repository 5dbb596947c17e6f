"""A folder a game, and in it a file a flow."""
