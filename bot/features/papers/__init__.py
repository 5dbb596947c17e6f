"""The files that a table takes in: reading them as rules or random tables, keeping and removing them."""
