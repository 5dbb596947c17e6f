from bot.ui.texts import texts
from rules.eden.state import Wound


class EdenIntents:
    """Each returns the group's newest card. `faces` are what the dice will show."""

    async def rolls(self, *faces, skill=None, push=False, chat=None):
        """The check that was called: from its card if that will do, or else in their panel."""
        card = self.evening.with_button("", chat)
        keys = ("push", "push_mine") if push else ("roll", "overcome", "roll_mine")
        key = next((key for key in keys if self.find(f"eden.button.{key}", on=card)), None)
        if key and not skill:
            await self.presses(f"eden.button.{key}", *faces, on=card)
            return self.evening.last()
        chooses = self.find("eden.button.choose_and_roll", on=card)
        await self.presses("eden.button.choose_and_roll" if chooses else "button.other", on=card)
        return await self.finishes_roll(*faces, skill=skill or "", push=push, chat=chat)

    async def finishes_roll(self, *faces, skill=None, push=False, chat=None):
        """In the panel of a roll. A skill of "" is none."""
        if skill is not None:
            if self.find("eden.button.other_skill", on=self.panel(chat)):
                await self.presses("eden.button.other_skill", on=self.panel(chat))
            await (
                self.picks(skill, chat=chat) if skill else self.picks(self._word("eden.no_skill"), chat=chat)
            )
        key = "overcome" if self.find("eden.button.overcome", on=self.panel(chat)) else "roll"
        key = "push" if push else key
        # A contest's buttons have no odds.
        key += "" if self.find(f"eden.button.{key}", on=self.panel(chat)) else "_mine"
        await self.presses(f"eden.button.{key}", *faces, on=self.panel(chat))
        return self.evening.last()

    async def attacks(self, *faces, target=None, skill=None, push=False):
        if not (target or skill or push):
            await self.presses("eden.button.attack", *faces)
            return self.evening.last()
        await self.presses("button.other")
        await self.presses("eden.button.attack_on", on=self.panel(), **({"name": target} if target else {}))
        return await self.finishes_roll(*faces, skill=skill, push=push)

    async def plays_enemies(self, *faces):
        await self.presses("eden.button.enemies_attack", *faces)
        return self.evening.last()

    async def accepts(self):
        await self._presses_either("accept", "accept_mine")
        return self.evening.last()

    async def resists(self, *faces):
        await self._presses_either("resist", "resist_mine", *faces)
        return self.evening.last()

    async def buys_down(self, result):
        """`result` is the word for what will be left: «лёгкое», «без вреда»."""
        result = result.capitalize()
        if not self.find("eden.button.buy", on=self.evening.last(), result=result):
            await self.presses("button.other")
        await self.presses("eden.button.buy", result=result)
        return self.evening.last()

    async def covers(self, name=None):
        on_card = self.find("eden.button.cover", on=self.evening.last())
        await self.presses("eden.button.cover" if on_card else "button.other", on=self.evening.last())
        if self.find("eden.button.cover", on=self.panel()):
            await self.presses("eden.button.cover", on=self.panel())
        if name and not self.find("eden.button.cover_myself", on=self.panel()):
            await self.picks(name)
        await self.presses("eden.button.cover_myself")
        return self.evening.last()

    async def treats(self, name, *faces, push=False):
        await self.goes("eden.button.to_treat")
        await self.presses("eden.button.treat", name=name)
        return await self.finishes_roll(*faces, push=push)

    async def announces(self, name, level):
        await self.goes_as_gm("eden.button.announce")
        await self.picks(name)
        await self.presses("eden.button.wound", level=Wound(level))
        return self.evening.last()

    async def amends(self, change, chat=None):
        """The newest roll: "favour" gives +1, and "strike" strikes its skill out."""
        await self.presses("eden.button.amend", chat=chat)
        await self.presses(f"eden.button.amend.{change}", chat=chat)
        return self.evening.last()

    async def changes_fate(self, level):
        await self.goes_as_gm("eden.button.amend")
        await self.presses("eden.button.fate_of", on=self.panel(), name=(await self._newest_fate()).who.name)
        await self.presses("eden.button.wound", level=Wound(level))
        return self.evening.last()

    async def corrects(self, name, **values):
        await self.opens(f"/sheet {name}")
        await self.presses("button.correct")
        for value, now in values.items():
            await self.picks(self._word(f"eden.value.{value}"))
            if not isinstance(now, bool):
                await self.presses("button.number", n=now)

    async def calls_rest(self, long=False):
        await self.goes_as_gm(
            "eden.button.rest", "eden.button.long_rest" if long else "eden.button.hour_rest"
        )
        return self.evening.last()

    async def _newest_fate(self):
        state = (await self.evening.table()).state
        return max([*state.prompts, *(blow.fate for blow in state.blows)], key=lambda fate: fate.id)

    async def _presses_either(self, key, other, *faces):
        cards = reversed(self.evening.cards())
        card, found = next((c, k) for c in cards for k in (key, other) if self.find(f"eden.button.{k}", on=c))
        await self.presses(f"eden.button.{found}", *faces, on=card)

    def _word(self, key):
        return texts(self.evening.language).plain(key)
