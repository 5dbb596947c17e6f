"""The things of a story in the chat, a file a thing."""
