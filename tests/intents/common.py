import re

from bot.features.checks.terms import difficulties
from bot.ui.texts import strip, texts
from bot.ui.view import group_view


def label_pattern(key, language="ru", **values):
    """The labels of a message of the catalog. A placeholder with no value is anything, and so is the sign."""
    t = texts(language)
    pieces = []
    for text, name, how, _ in t._forms[key][0]:
        pieces.append(re.escape(strip(text)))
        if name:
            pieces.append(re.escape(strip(t._fill(values[name], how))) if name in values else ".*")
    return re.compile(r"(?:[^\w\s]+ )?" + re.sub(r"^(?:\\?[^\w\s\\.*])+\\ ", "", "".join(pieces)))


class CommonIntents:
    evening = None
    _offered = None, 0

    async def says(self, text, *faces, chat=None):
        self.evening.dice.will_show(*faces)
        return await self.evening.say(self, text, chat)

    async def sends_picture(self, caption="", chat=None, reply_to=None):
        """In private, unless a chat is given. Returns its file id."""
        sent = self.evening.telegram.send_photo(self, chat or self.evening.private(self), caption, reply_to)
        await self.evening.settle()
        return sent.file.id

    async def opens(self, command, chat=None):
        """Types a command that leads to a panel. Returns it, or the card that has all its choices."""
        answer = await self.says(command, chat=chat)
        if answer and not self.owns(answer):
            if self.find("button.other", on=answer):
                await self.presses("button.other", on=answer)
            else:
                self._offered = answer, self.evening.taps
        return self.panel(chat)

    def panel(self, chat=None):
        """Their newest panel, or None. Until the next tap, the card that stands in for one."""
        seen, (card, taps) = (chat or self.evening.group).seen_by(self), self._offered
        own = (m for m in reversed(seen) if self.owns(m) or (m is card and taps == self.evening.taps))
        return next(own, None)

    def owns(self, message):
        return any((button.data or "").endswith(f"|{self.id}:close") for button in message.buttons)

    def find(self, key, *, on, **values):
        pattern = label_pattern(key, self.evening.language, **values)
        return next((button for button in on.buttons if pattern.fullmatch(button.text)), None) if on else None

    async def presses(self, key, *faces, on=None, chat=None, **values):
        """Taps the newest button in sight with this message of the catalog. Returns the toast."""
        pattern = label_pattern(key, self.evening.language, **values)
        return await self.evening.tap(self, pattern, *faces, on=on, chat=chat)

    async def picks(self, words, *faces, chat=None):
        """Taps the button of their panel that has these words: a name, a skill, a title."""
        return await self.evening.tap(self, words, *faces, on=self.panel(chat), chat=chat)

    async def answers(self, text, chat=None):
        """In words, to their panel's question."""
        panel = self.panel(chat)
        return await self.evening.say(self, text, chat, reply_to=panel)

    async def goes(self, *keys, chat=None):
        """From the menu, through these buttons. Returns their panel."""
        await self.opens("/menu", chat)
        for key in keys:
            await self.presses(key, on=self.panel(chat))
        return self.panel(chat)

    async def goes_as_gm(self, *keys, chat=None):
        return await self.goes("button.gm_menu", *keys, chat=chat)

    async def joins(self):
        await self.presses("button.join")
        await self.presses("button.ready_character")

    async def calls_check(self, *names, difficulty=None, skill=None, purpose=None, chat=None):
        """By the GM's panel. With no names, for everyone. Returns the group's newest card."""
        await self.opens("/check", chat)
        if self.find("button.everyone", on=self.panel(chat)):
            if len(names) > 1:
                await self.presses("button.several", chat=chat)
            for name in names:
                await self.picks(name, chat=chat)
            if len(names) != 1:
                await self.presses("button.onward" if names else "button.everyone", chat=chat)
        if skill:
            await self.presses("button.check_skill", chat=chat)
            await self.picks(skill, chat=chat)
        if purpose:
            await self.presses("button.check_purpose", chat=chat)
            await self.answers(purpose, chat)
        await self._picks_difficulty(difficulty, chat)
        return self.evening.last()

    async def _picks_difficulty(self, number, chat):
        view = group_view(self.evening.registry, await self.evening.table())
        name = (
            difficulties(view, False)[number]
            if number is not None
            else next(iter(difficulties(view, True).values()), view.label("button.call_check"))
        )
        if not any(button.text == name for button in self.panel(chat).buttons):
            await self.presses("button.other_difficulty", chat=chat)
        await self.picks(name, chat=chat)

    async def undoes(self, chat=None):
        """The table's last move, whoever made it. Returns the newest card."""
        asked = await self.says("/undo", chat=chat)
        for key in ("button.undo_top", "button.undo_that", "button.undo_remark"):
            if self.find(key, on=asked):
                await self.presses(key, on=asked)
        return self.evening.last(chat)

    async def removes(self, name):
        await self.opens(f"/sheet {name}")
        for key in ("button.name_and_presence", "button.presence.gone", "button.remove"):
            await self.presses(key)

    async def sets_house_rule(self, rule, value=None):
        """A switch needs no value."""
        table = await self.evening.table()
        private = self.evening.private(self)
        last = private.bot_messages[-1:]
        await self.opens("/settings")
        # Their panels may have been moved to the private chat.
        chat = private if private.bot_messages[-1:] != last else None
        await self.presses("button.house", chat=chat)
        await self.picks(texts(table.language).plain(f"house.{table.game}.{rule}") + ":", chat=chat)
        if value is not None:
            await self.presses("button.number", n=value, chat=chat)
        await self.presses("button.close", chat=chat)
