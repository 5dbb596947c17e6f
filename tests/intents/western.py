import asyncio

from bot.ui.view import group_view


class WesternIntents:
    """Trailing numbers are the faces that the dice will show."""

    async def tests(self, *faces, attribute=None):
        """Rolls the test that waits for them, picking the attribute if the GM has left it open."""
        if not attribute:
            return await self.presses("western.button.roll", *faces)
        await self.presses("western.button.choose_attribute")
        return await self.picks(attribute, *faces)

    async def acts(self, *keys, character=None):
        """Opens their actions from the menu, or as the GM a character's, and goes through these buttons."""
        if character:
            await self.goes_as_gm("western.button.act_for")
            await self.picks(character)
        else:
            await self.goes("western.button.actions")
        for key in keys:
            await self.presses(f"western.button.{key}", on=self.panel())
        return self.panel()

    async def shoots(self, *faces, at=None, in_the_back=False, character=None):
        """With no target, by the turn's one tap."""
        if not at:
            return await self.presses("western.button.fire", *faces)
        await self.acts("shots", *["in_the_back"] * in_the_back, character=character)
        return await self.picks(at, *faces)

    async def recovers(self, *faces, character=None):
        await self.acts("recover", character=character)
        await self.presses("western.button.recover_here", *faces)
        return self.panel()

    async def brings_round(self, ally, *faces):
        panel = await self.acts("rally")
        if not self.find("western.button.rally_at", on=panel, adjacent=True):
            await self.picks(ally)
        await self.presses("western.button.rally_at", *faces, adjacent=True)
        return self.panel()

    async def buys(self, *items, chat=None):
        """Returns the panel with the running result."""
        t = group_view(self.evening.registry, await self.evening.table()).t
        for n, item in enumerate(items):
            if n and item == items[n - 1]:
                # Any sooner it would be a double tap.
                await asyncio.sleep(0.5)
            await self.picks(t.plain(f"western.item.{item}")[1:], chat=chat)
        return self.panel(chat)

    async def checks_out(self, *faces, chat=None):
        return await self.presses("western.button.checkout", *faces, chat=chat)

    async def faces(self, *faces, take_stress):
        """Answers a stressful situation."""
        return await self.presses(f"western.button.{'take_stress' if take_stress else 'take_test'}", *faces)

    async def fires_for_enemies(self, *faces):
        return await self.presses("western.button.side", *faces)

    async def ends_turn(self, *faces):
        """From the card if it offers that, and otherwise from the GM's panel."""
        if not self.find("western.button.next_turn", on=self.evening.last()):
            await self.goes_as_gm()
        return await self.presses("western.button.next_turn", *faces)

    async def wounds(self, victim, harm, *faces, by=None):
        await self.goes_as_gm("western.button.harms")
        await self.picks(victim)
        if by:
            await self.presses("western.button.attacker")
            await self.picks(by)
        return await self.presses("western.button.harm", *faces, harm=harm)

    async def changes_wound(self, harm, *faces, victim=None):
        await self.goes_as_gm("western.button.amend")
        if victim:
            await self.picks(victim)
        return await self.presses("western.button.harm", *faces, harm=harm)

    async def confronts(self, character, situation, against=None):
        await self.goes_as_gm("western.button.situation")
        await self.picks(character)
        await self.presses(f"western.button.{situation}")
        if against:
            await self.picks(against)
        return self.evening.last()
