"""People who tap whatever they see, through the real dispatcher."""

import random
import re
from typing import NamedTuple

from bot.practice import Button, Message
from tests.evening import is_panel
from tests.intents.common import label_pattern

# Whoever taps these hands the secrets over, wipes the table, or leaves it in another language.
LEFT_ALONE = (
    "button.reveal", "button.gms", "button.delete_table", "button.language", "button.open_plan",
    "button.import", "button.my_tables", "button.show_table", "button.sort_paragraphs",
)  # fmt: skip
# Taken rarely, or no game would get anywhere.
DISRUPTIVE = (
    "button.settings", "button.name_and_presence", "button.scene", "button.undo", "button.close",
    "button.rule", "button.rules", "button.story", "button.back", "button.menu",
)  # fmt: skip
ANSWERS = ("Тень <i>", "Три 3", "Барсук, Пёс х2", "Засада & Ко")


class Step(NamedTuple):
    person: object
    message: Message
    button: Button | None
    toast: str
    before: object
    after: object
    # What the bot sent or edited because of it.
    calls: list


class RandomPlayer:
    def __init__(self, evening, players, seed):
        self.evening, self.players, self.chance = evening, players, random.Random(seed)
        # A handout's label is a sign and a name, so its `label_pattern` would match every button.
        self._left_alone = [*map(label_pattern, LEFT_ALONE), re.compile("🤫 .*")]
        self._disruptive = [label_pattern(key) for key in DISRUPTIVE]
        self._busy = None

    async def step(self):
        """Whoever has opened a panel mostly goes on with it."""
        e, chance = self.evening, self.chance
        if self._busy and self._busy[0].panel(self._busy[1]) and chance.random() < 0.75:
            person, chat = self._busy
            message = person.panel(chat)
        else:
            person = e.gm if chance.random() < 0.4 else chance.choice(self.players)
            chat = e.private(person) if chance.random() < 0.15 else e.group
            cards = [m for m in e.cards(chat) if m.buttons and not is_panel(m)]
            # Now and then a card from further up, whose terms may have changed.
            message = chance.choice(cards[-(1 if chance.random() < 0.6 else 8) :] or [None])
            message = e.board() if chat is e.group and chance.random() < 0.1 else message
        self._busy = person, chat
        if message and is_panel(message) and "Напишите" in message.text and chance.random() < 0.7:
            return await self.types(person, chance.choice(ANSWERS), chat, reply_to=message)
        button = message and self._choose(message)
        return await (self.taps(person, message, button) if button else self.types(person, "/menu", chat))

    async def types(self, person, text, chat=None, **how):
        return await self._watched(self.evening.say(person, text, chat, **how), person, None, None)

    async def taps(self, person, message, button):
        return await self._watched(self.evening.forge(person, message, button.data), person, message, button)

    async def _watched(self, deed, person, message, button):
        e = self.evening
        before, first = await e.table(), len(e.telegram.calls)
        answer = await deed
        calls = [call for call in e.telegram.calls[first:] if call.done and "chat_id" in call.params]
        return Step(person, message, button, answer if button else "", before, await e.table(), calls)

    def _choose(self, message):
        def among(patterns, button):
            return any(pattern.fullmatch(button.text) for pattern in patterns)

        offered = [
            button for button in message.buttons if button.data and not among(self._left_alone, button)
        ]
        weights = [
            (0.1 if among(self._disruptive, b) else 1) * (1 + 5 * (not n)) for n, b in enumerate(offered)
        ]
        return self.chance.choices(offered, weights)[0] if offered else None
