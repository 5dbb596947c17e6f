"""A move in the making: the one way that a rule reads the table, rolls, changes things and tells of it."""

from collections.abc import Sequence
from typing import Any, Generic, TypeVar, cast

from rules.core import limits
from rules.core.data import by_id, changed
from rules.core.dice import Dice, Throw, fair_face
from rules.core.events import GM, TABLE, Audience, Event
from rules.core.refusal import refuse
from rules.core.table import Actor, Character, DeckItem, Figure, Prompt, S, Table
from rules.core.things import Story

C = TypeVar("C", bound=Character)
P = TypeVar("P", bound=Prompt)


class RealDiceUsed(Event):
    faces: tuple[int, ...]

    revealable = True


class ReachedDice(Exception):
    """A trial move got as far as rolling, so it is legal."""


class Move(Generic[S, C]):
    def __init__(self, game: Any, table: Table[S], actor: Actor, dice: Dice | None) -> None:
        # A `Game`, whose rules are written in terms of moves, so that it stands above this file.
        self.game = game
        self.table = table
        self.state = table.state
        self.actor = actor
        self.by_gm = actor.id in table.gms
        # Whether rolls are hidden unless a rule says otherwise.
        self.secret = self.by_gm and actor.behind_screen
        self.events: list[Event] = []
        self.throws: list[Throw] = []
        self.rolled = False
        self._dice = dice

    def gm_only(self) -> None:
        if not self.by_gm and self.table.narrated:
            refuse("no_gm_here")
        if not self.by_gm:
            refuse("gm_only", name=self.table.members.get(self.table.gms[0], ""))

    def own(self, character_id: int) -> C:
        """The character, if it is the actor's to move. The GM may answer for anyone."""
        character = self.character(character_id)
        if character.player is None:
            # The narrator's companion does what any hero asks.
            if not (character.companion and self.table.character_of(self.actor.id)):
                self.gm_only()
        elif character.player != self.actor.id and not self.by_gm:
            refuse("not_yours", name=character.name)
        return character

    def player_of(self, character: C) -> int:
        """The person whom a message for this character reaches."""
        if character.player in self.table.dormant:
            awaited = (c.name for c in self.characters if c.player in self.table.dormant and not c.companion)
            refuse("yet_to_show_up", names=", ".join(awaited))
        return character.player if character.player in self.table.members else refuse("not_a_member")

    @property
    def characters(self) -> tuple[C, ...]:
        return cast(tuple[C, ...], self.state.characters)

    def character(self, character_id: int) -> C:
        for character in self.characters:
            if character.id == character_id:
                return character
        refuse("no_character")

    def figure(self, figure_id: int) -> Figure:
        return by_id(self.state.figures, figure_id) or refuse("no_character")

    def controls(self, figure: Figure) -> None:
        self.own(figure.id) if isinstance(figure, Character) else self.gm_only()

    def prompt(self, prompt_id: int, kind: type[P]) -> P:
        for prompt in self.state.prompts:
            if prompt.id == prompt_id and isinstance(prompt, kind):
                return prompt
        refuse("settled")

    def prompts(self, kind: type[P]) -> list[P]:
        return [prompt for prompt in self.state.prompts if isinstance(prompt, kind)]

    def new_id(self) -> int:
        self.set_table(serial=self.table.serial + 1)
        return self.table.serial

    def free_name(self, wanted: str) -> str:
        return limits.distinct(limits.name(wanted), self.state.names)

    def set(self, **fields: Any) -> None:
        self.state = changed(self.state, **fields)

    @property
    def story(self) -> Story:
        return self.state.story

    def set_story(self, **parts: Any) -> None:
        self.set(story=changed(self.story, **parts))

    def set_table(self, **fields: Any) -> None:
        self.table = changed(self.table, **fields)

    def add(self, character: C) -> None:
        if len(self.characters) >= limits.CHARACTERS:
            refuse("too_many_characters", limit=limits.CHARACTERS)
        self.set(characters=(*self.characters, character))

    def update(self, character_id: int, **fields: Any) -> C:
        character = changed(self.character(character_id), **fields)
        self.set(characters=tuple(character if c.id == character_id else c for c in self.characters))
        return character

    def update_figure(self, figure_id: int, **fields: Any) -> None:
        self.state = self.state.with_figure(changed(self.figure(figure_id), **fields))

    def ask(self, prompt: Prompt) -> None:
        """Opens the prompt, or replaces the one with its id."""
        prompts = {p.id: p for p in self.state.prompts} | {prompt.id: prompt}
        self.set(prompts=tuple(prompts.values()))

    def room_to_ask(self) -> None:
        if len(self.state.prompts) >= limits.PROMPTS:
            refuse("too_many_prompts", limit=limits.PROMPTS)

    def close(self, prompt_id: int) -> None:
        self.set(prompts=tuple(p for p in self.state.prompts if p.id != prompt_id))

    def tell(self, event: Event) -> None:
        self.events.append(event)

    @property
    def dice_audience(self) -> Audience:
        return GM if self.secret else TABLE

    @property
    def dice(self) -> Dice:
        if self._dice is None:
            raise ReachedDice
        return self._dice

    def throw(self, count: int, sides: int, *, hidden: bool, player: int | None = None) -> tuple[int, ...]:
        """Real dice that the GM entered come first. `player` is whose luck it is, if not the GM's."""
        dice = self.dice
        self.rolled = True
        real = self._real_dice(count, sides, hidden)
        seal = self.table.hidden_seal if hidden else self.table.seal
        faces = tuple(dice.face(seal.seed, seal.used + n + 1, sides) for n in range(count - len(real)))
        seal = changed(seal, used=seal.used + len(faces))
        if hidden:
            self.set_table(hidden_seal=seal)
        elif faces:
            self.set_table(seal=seal)
            self.throws.append(Throw(sides, faces, player or self.table.gms[0]))
        return real + faces

    def _real_dice(self, count: int, sides: int, hidden: bool) -> tuple[int, ...]:
        real = self.state.real_dice[:count]
        if real:
            if max(real) > sides:
                refuse("real_dice_misfit", sides=sides)
            self.set(
                real_dice=self.state.real_dice[count:], scene=changed(self.state.scene, real_dice_used=True)
            )
            self.tell(RealDiceUsed(GM if hidden else TABLE, real))
        return real

    def deck_item(self, deck: str, index: int) -> DeckItem:
        own = self.table.decks.get(deck)
        return DeckItem(deck, index, own[index] if own else "")

    def deck_size(self, deck: str) -> int:
        return len(self.table.decks.get(deck, ())) or int(self.game.decks[deck])

    def draw(self, deck: str, held: tuple[DeckItem, ...] = ()) -> DeckItem | None:
        """No card comes twice until the deck runs out, and none of those `held`. None if all are held."""
        free = [i for i in range(self.deck_size(deck)) if self.deck_item(deck, i) not in held]
        return self.deck_item(deck, self.pick(deck, free)) if free else None

    def pick(self, deck: str, free: Sequence[int]) -> int:
        """One of these places in a deck. Of a long one only the last draws are remembered."""
        drawn = self.state.drawn.get(deck, ())
        left = [i for i in free if i not in drawn]
        if not left:
            left, drawn = [i for i in free if i != drawn[-1]] or list(free), ()
        seal = self.table.hidden_seal
        index = left[fair_face(seal.seed, -seal.draws - 1, len(left)) - 1]
        self.set_table(hidden_seal=changed(seal, draws=seal.draws + 1))
        self.set(drawn={**self.state.drawn, deck: (*drawn, index)[-limits.DECK_CARDS :]})
        return index


AnyMove = Move[Any, Any]
