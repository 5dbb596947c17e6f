"""Which skills serve each theme of a declaration, the best first."""

SKILL_NAMES = (
    "agility", "athletics", "brawl", "stealth",
    "medicine", "hacking", "tech", "analysis",
    "will", "persuasion", "deceit", "instinct",
)  # fmt: skip

_SERVED_BY = {
    "shooting": "agility brawl",
    "throwing": "agility athletics",
    "dodging": "agility athletics instinct",
    "drawing": "agility",
    "balance": "agility athletics",
    "sleight": "agility stealth deceit",
    "driving": "agility tech",
    "running": "athletics agility",
    "jumping": "athletics agility",
    "climbing": "athletics agility",
    "force": "athletics brawl",
    "melee": "brawl athletics agility",
    "endurance": "will athletics medicine",
    "sneaking": "stealth agility deceit",
    "cover": "agility stealth athletics",
    "medicine": "medicine analysis tech",
    "hacking": "hacking tech analysis",
    "locks": "hacking tech agility",
    "repair": "tech hacking analysis",
    "study": "analysis instinct",
    "search": "analysis instinct",
    "senses": "instinct analysis",
    "nerve": "will",
    "recovering": "will",
    "rallying": "persuasion will medicine",
    "cheering": "persuasion will",
    "talking": "persuasion deceit",
    "threats": "persuasion will deceit",
    "lying": "deceit persuasion stealth",
}
THEMES = {
    theme: tuple(str(SKILL_NAMES.index(name)) for name in names.split())
    for theme, names in _SERVED_BY.items()
}
