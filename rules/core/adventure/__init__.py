"""Adventures: a prepared script, and playing it with a GM or with none."""
