"""Which skills serve each theme of a declaration, the best first."""

SKILL_NAMES = (
    "agility", "athletics", "brawl", "stealth",
    "medicine", "hacking", "tech", "analysis",
    "will", "persuasion", "deceit", "instinct",
)  # fmt: skip

_SERVED_BY = {
    "shooting": ("agility", "brawl", "instinct"),
    "throwing": ("agility", "athletics", "brawl"),
    "dodging": ("agility", "athletics", "instinct"),
    "drawing": ("agility", "instinct", "brawl"),
    "balance": ("agility", "athletics", "stealth"),
    "sleight": ("agility", "stealth", "deceit"),
    "driving": ("agility", "tech", "athletics"),
    "running": ("athletics", "agility", "stealth"),
    "jumping": ("athletics", "agility", "brawl"),
    "climbing": ("athletics", "agility", "stealth"),
    "swimming": ("athletics", "will", "agility"),
    "force": ("athletics", "brawl", "tech"),
    "attacking": ("brawl", "agility"),
    "melee": ("brawl", "athletics", "agility"),
    "endurance": ("will", "athletics", "medicine"),
    "sneaking": ("stealth", "agility", "deceit"),
    "cover": ("agility", "stealth", "athletics"),
    "medicine": ("medicine", "analysis", "tech"),
    "hacking": ("hacking", "tech", "analysis"),
    "locks": ("hacking", "tech", "agility"),
    "repair": ("tech", "hacking", "analysis"),
    "study": ("analysis", "instinct", "hacking"),
    "search": ("analysis", "instinct", "stealth"),
    "senses": ("instinct", "analysis", "stealth"),
    "looking": ("instinct", "analysis", "stealth"),
    "nerve": ("will", "athletics", "persuasion"),
    "recovering": ("will", "medicine", "athletics"),
    "rallying": ("persuasion", "will", "medicine"),
    "cheering": ("persuasion", "will", "deceit"),
    "talking": ("persuasion", "deceit", "will"),
    "threats": ("persuasion", "will", "deceit"),
    "paying": ("persuasion", "deceit", "will"),
    "lying": ("deceit", "persuasion", "stealth"),
}
THEMES = {theme: tuple(str(SKILL_NAMES.index(name)) for name in names) for theme, names in _SERVED_BY.items()}
