"""Reading a game's file. docs/games.md describes it."""
