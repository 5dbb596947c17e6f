"""Adventures: a script from a file, the shelf or the chat, led by a GM or by the bot."""
