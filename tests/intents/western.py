class WesternIntents:
    pass
