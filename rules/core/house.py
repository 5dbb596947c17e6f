"""A table's own settings: house rules, random tables, language, reminders."""

from msgspec import field

from rules.core import limits
from rules.core.command import Command
from rules.core.data import changed
from rules.core.events import TABLE, Event
from rules.core.move import AnyMove
from rules.core.refusal import refuse, within

LONGEST_REMINDER_MINUTES = 7 * 24 * 60


class HouseRuleSet(Event):
    rule: str
    value: int


class HouseRulesReset(Event):
    pass


class DecksReplaced(Event):
    decks: tuple[str, ...]


class KeywordsReplaced(Event):
    pass


class LanguageSet(Event):
    language: str


class ReminderSet(Event):
    minutes: int


class SetRule(Command):
    rule: str
    value: int

    def play(self, move: AnyMove) -> None:
        move.gm_only()
        house = move.state.house
        if self.rule not in house.__struct_fields__:
            refuse("settled")
        bounds = move.game.house_limits.get(self.rule)
        value = within(self.value, *bounds) if bounds else bool(self.value)
        if value == getattr(house, self.rule):
            refuse("no_change")
        move.set(house=changed(house, **{self.rule: value}))
        move.game.check_house(move.state)
        move.tell(HouseRuleSet(TABLE, self.rule, int(value)))


class ResetRules(Command):
    def play(self, move: AnyMove) -> None:
        move.gm_only()
        if move.state.house == move.game.start.house:
            refuse("no_change")
        move.set(house=move.game.start.house)
        move.tell(HouseRulesReset(TABLE))


class ReplaceDecks(Command):
    """These become the table's own decks, and all others are stock again."""

    decks: dict[str, tuple[str, ...]]
    keywords: dict[str, tuple[str, ...]] = field(default_factory=dict)

    def play(self, move: AnyMove) -> None:
        move.gm_only()
        for deck, cards in self.decks.items():
            if deck not in move.game.decks:
                refuse("settled")
            within(len(cards), *move.game.deck_sizes(deck))
        decks = {
            deck: tuple(limits.filled(limits.phrase(card)) for card in cards)
            for deck, cards in self.decks.items()
        }
        different = tuple(deck for deck in move.game.decks if decks.get(deck) != move.table.decks.get(deck))
        reworded = self.keywords != move.table.keywords
        if not (different or reworded):
            refuse("no_change")
        move.set_table(decks=decks, keywords=self.keywords)
        if different:
            move.tell(DecksReplaced(TABLE, different))
        if reworded:
            move.tell(KeywordsReplaced(TABLE))


class ResetDecks(Command):
    def play(self, move: AnyMove) -> None:
        ReplaceDecks({}).play(move)


class SetReminder(Command):
    minutes: int

    def play(self, move: AnyMove) -> None:
        move.gm_only()
        if self.minutes == move.table.remind_after_minutes:
            refuse("no_change")
        move.set_table(remind_after_minutes=within(self.minutes, 0, LONGEST_REMINDER_MINUTES))
        move.tell(ReminderSet(TABLE, self.minutes))


def set_language(move: AnyMove, language: str) -> None:
    """The caller knows which languages there are."""
    move.gm_only()
    if language == move.table.language:
        refuse("no_change")
    move.set_table(language=language)
    move.tell(LanguageSet(TABLE, language))
