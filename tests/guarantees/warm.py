"""Loads what a starting bot would, once, in the parent that the rig's bots are forked from."""

from bot.language.morphology import load_dictionary

load_dictionary()
