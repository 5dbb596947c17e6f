"""The first words to a newcomer, and a person's say over their panels."""
