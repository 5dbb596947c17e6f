"""Heroes as people: who they are, how they grow, and bringing one from another table."""
