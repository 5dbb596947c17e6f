"""What works in any chat, and not only at this game's tables: a game's file may be sent from anywhere."""
