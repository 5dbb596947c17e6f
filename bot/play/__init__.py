"""The write path: a move goes through the rules, and its state and messages into one commit."""
