class WordsIntents:
    async def replies(self, text, to=None):
        """To the group's newest card, unless told. Returns the bot's answer, or None."""
        return await self.evening.say(self, text, reply_to=to or self.evening.last())

    async def declares(self, text):
        return await self.says(f"/do {text}")

    async def does_as_proposed(self, *faces):
        card = self.evening.last()
        return await self.evening.tap(self, card.buttons[0].text, *faces, on=card)

    async def reads_story(self, command="/log", chat=None):
        await self.says(command, chat=chat)
        return self.evening.telegram.content(self.evening.last(chat)).decode()
