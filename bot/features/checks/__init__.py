"""Calling a check, in any game. How it is rolled is each game's own."""
