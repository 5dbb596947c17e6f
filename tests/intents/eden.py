class EdenIntents:
    pass
