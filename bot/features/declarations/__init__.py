"""Play in one's own words: a player declares, the bot proposes a roll, the GM narrates."""
