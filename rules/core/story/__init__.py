"""The moves of a story in any game, a file a thing."""
