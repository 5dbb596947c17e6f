"""What talks with the bot's owner in a terminal: `uchast setup` and `uchast doctor --live`."""
