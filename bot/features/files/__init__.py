"""Files in and out: the campaign, and a table's own random tables."""
