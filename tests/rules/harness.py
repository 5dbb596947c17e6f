"""A table played straight on the rules, with every die scripted."""

from rules.core.cast import Join
from rules.core.engine import apply, objection, open_table
from rules.core.refusal import Refusal
from rules.core.table import Actor
from tests.dice import ScriptedDice

GM = Actor(1, "Мастер")
GM_IN_PRIVATE = Actor(1, "Мастер", behind_screen=True)


class RulesTable:
    def __init__(self, game, *names):
        self.game = game
        self.dice = ScriptedDice(strict=True)
        self.table = open_table(game, "t", "Стол", "ru", GM, self.dice).table
        self.players = {name: Actor(100 + n, name) for n, name in enumerate(names)}
        self.events = ()
        for name in names:
            self.play(Join(), by=name)

    @property
    def state(self):
        return self.table.state

    def __getitem__(self, name):
        return next(character for character in self.state.characters if character.name == name)

    def play(self, command, *faces, by=GM):
        """Makes a move that must be legal and must roll exactly these dice."""
        self.dice.will_show(*faces)
        outcome = apply(self.game, self.table, self.players.get(by, by), command, self.dice)
        assert not isinstance(outcome, Refusal), outcome
        assert not self.dice.script, f"dice left unrolled: {self.dice.script}"
        self.table, self.events = outcome.table, outcome.events

    def refusal(self, command, by=GM):
        """The reason why the move is not offered, or None if it is."""
        refusal = objection(self.game, self.table, self.players.get(by, by), command)
        return refusal and refusal.reason

    def told(self, kind):
        return [event for event in self.events if isinstance(event, kind)]

    def prompts(self, kind):
        return [prompt for prompt in self.state.prompts if isinstance(prompt, kind)]

    def prompt(self, kind):
        (only,) = self.prompts(kind)
        return only
