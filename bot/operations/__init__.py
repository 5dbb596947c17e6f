"""What the operator sees and runs: the doctor, metrics, logs, and the check of a game log."""
