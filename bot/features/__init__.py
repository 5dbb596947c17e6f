"""What every game has in the chat, a folder a feature."""
