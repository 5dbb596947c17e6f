"""What a file says in the terms of its own game: amounts, conditions, effects and thresholds."""

from collections.abc import Collection, Sequence

from bot.features.sheets.naming import Names
from bot.games.custom.format.expressions import Reader
from bot.games.custom.format.sections import unquoted
from bot.games.custom.format.sheet import refuse_unknown, spellings
from bot.games.custom.format.tokens import Lexicon, Token, parts_of
from bot.language.words import words
from rules.core import limits, refuse
from rules.core.limits import fold
from rules.custom.system import MOST_EFFECTS, Effect, Expression, System, Trigger

_OF_A_TRACK = ("$top", "$gained", "$lost")


class Wording:
    def __init__(self, system: System, rolls: Collection[str], sides: Sequence[str] = ()) -> None:
        """`system` has its fields, and `rolls` are the names of those that it will have."""
        self.system, self.roll_names = system, rolls
        self.fields, self.rolls = Names(spellings(system.fields)), Names((name, name) for name in rolls)
        self._lexicon = Lexicon(spellings(system.fields), sides)
        self._texts = {field.name for field in system.fields if not (field.start or field.text)}

    def amount(self, text: str, allowed: Collection[str]) -> Expression:
        return Reader(self._lexicon.tokens(text), allowed, self._texts).amount()

    def condition(self, text: str, allowed: Collection[str]) -> Expression:
        return Reader(self._lexicon.tokens(limits.filled(text)), allowed, self._texts).condition("$total")

    def roll(self, text: str) -> str:
        return self.rolls.whole(text) or refuse_unknown(unquoted(text), self.rolls)

    def effects(self, text: str, allowed: Collection[str]) -> tuple[Effect, ...]:
        parts = [] if fold(text).strip("-–— .") in ("", *words("words.custom.no")) else parts_of(text, ";,")
        if len(parts) > MOST_EFFECTS:
            refuse("custom.many_effects", limit=MOST_EFFECTS)
        return tuple(self._effect(part, {*allowed, "d"}) for part in parts)

    def trigger(self, when: str, effects: tuple[Effect, ...], text: str = "") -> Trigger:
        first, *rest = self._lexicon.tokens(when) or refuse("empty_text")
        rule = self.system.field(first.value) if first.kind == "name" else None
        if not (rule and rule.start and rest):
            refuse("custom.odd_trigger", piece=when[: limits.NAME])
        condition = Reader(rest, _OF_A_TRACK if rule.top else _OF_A_TRACK[1:], self._texts).condition(
            "$level"
        )
        return Trigger(rule.name, condition, effects, limits.phrase(text), when[: limits.NAME])

    def effects_of_a_track(self, text: str) -> tuple[Effect, ...]:
        return self.effects(text, _OF_A_TRACK)

    def _effect(self, text: str, allowed: Collection[str]) -> Effect:
        if rolled := self._called_roll(text):
            return rolled
        tokens = self._lexicon.tokens(text)
        # The target is named before the field or just after it.
        place = next((n for n, token in enumerate(tokens[:2]) if token.kind == "target"), None)
        on_target = place is not None
        if place is not None:
            if "^" not in allowed:
                refuse("custom.not_here", piece=tokens[place].piece)
            del tokens[place]
        match tokens:
            case [Token("out" | "dead" as kind)]:
                return Effect("out" if kind == "out" else "dead", on_target=on_target)
            case [Token("note"), Token("name", name)]:
                if (rule := self.system.field(name)) and rule.start:
                    refuse("custom.needs_words", name=name)
                return Effect("note", name, on_target=on_target)
            case [Token("name", name), Token("+" | "-") | Token("compare", "=") as sign, *rest] if rest:
                if not ((rule := self.system.field(name)) and rule.start):
                    refuse("custom.words_in_formula", name=name)
                amount = Reader(rest, allowed, self._texts).amount()
                if sign.kind == "-" and amount[-1] in ("+", "-"):
                    refuse("custom.needs_brackets", piece=text[: limits.NAME])
                amount = amount[:-1] if amount[-1] == "()" else amount
                return Effect(
                    "add" if sign.kind == "+" else "take" if sign.kind == "-" else "set",
                    name,
                    amount,
                    on_target,
                )
        refuse("custom.odd_effect", piece=text[: limits.NAME])

    def _called_roll(self, text: str) -> Effect | None:
        typed = text.replace(":", " ").split()
        for n, word in enumerate(typed[:3]):
            before = fold(" ".join(typed[:n]))
            if fold(word) in words("words.custom.roll") and before in ("", *words("words.custom.target")):
                return Effect("roll", self.roll(" ".join(typed[n + 1 :])), on_target=bool(before))
        return None
