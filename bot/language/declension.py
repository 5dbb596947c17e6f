"""Putting what was typed in some other case into the nominative."""

from bot.language.morphology import parses
from rules.core.limits import fold


def out_of_genitive(name: str) -> str:
    """What follows «против», as a name of its own. Only a noun with its adjectives is declined."""
    *before, last = name.split()
    adjectives = [p for word in before for p in [p for p in parses(word) if p.tag.POS == "ADJF"][:1]]
    found = parses(last)
    nouns = [p for p in found if p.is_known and {"NOUN", "gent"} <= p.tag.grammemes]
    if any({"nomn", "sing"} <= p.tag.grammemes for p in found):
        # «Кира» may have been typed undeclined, while «шерифа» is hardly a woman's name.
        nouns = [p for p in nouns if "anim" in p.tag.grammemes and not p.tag.grammemes & {"Name", "Surn"}]
    if not nouns or len(adjectives) < len(before):
        return name
    noun = nouns[0]
    agreed = {"nomn", noun.tag.number, noun.tag.gender if noun.tag.number == "sing" else None} - {None}
    forms = [*(one.inflect(agreed) for one in adjectives), noun.inflect({"nomn"})]
    if not all(forms):
        return name
    return " ".join(spelt_like(was, form.word) for was, form in zip(name.split(), forms, strict=True))


def nominative(name: str, count: int | None) -> str:
    """Declines the words up to the first noun: «2 дымовые гранаты», «5 ключей от склада», «отмычку»."""
    typed, adjectives = name.split(), []
    for place, word in enumerate(typed):
        found = parses(word)
        following = [parses(one)[0].tag.grammemes for one in typed[place + 1 : place + 2]]
        # «Пьяных» is likelier a noun, but not before «матроса» or another adjective.
        likely = found if following and following[0] & {"anim", "ADJF"} else found[: len(following)]
        if adjective := next((p for p in likely if p.tag.POS in ("ADJF", "PRTF")), None):
            adjectives.append(adjective)
            continue
        counted = bool(count and (count % 10 != 1 or count % 100 == 11))
        wanted = [{"gent"}, {"nomn", "plur"}] if counted else [{"nomn"}, {"accs"}]
        noun = next((p for case in wanted for p in found if {"NOUN", *case} <= p.tag.grammemes), None)
        if not noun or (not counted and noun.tag.case == "nomn" and not adjectives):
            return name
        number = "sing" if counted and "Pltm" not in noun.tag.grammemes else noun.tag.number
        gender = {noun.tag.gender} - {None} if number == "sing" else set()
        forms = [
            *(one.inflect({"nomn", number, *gender}) for one in adjectives),
            noun.inflect({"nomn", number}),
        ]
        if not all(forms):
            return name
        head = [spelt_like(was, form.word) for was, form in zip(typed, forms, strict=False)]
        return " ".join([*head, *typed[place + 1 :]])
    return name


def spelt_like(typed: str, form: str) -> str:
    """The dictionary has only small letters, and always the dots on its own."""
    kept = "".join(a if fold(a) == fold(b) else b for a, b in zip(typed, form, strict=False))
    return kept + form[len(kept) :]
