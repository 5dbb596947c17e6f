"""A free table, and a game from a file, in the chat."""
