"""Stress, in any game that has it."""
