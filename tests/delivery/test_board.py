from bot.storage.connection import PREFIX


async def test_a_board_is_drawn_once_for_moves_that_came_together_and_not_sent_unchanged(evening):
    telegram = evening.telegram
    await evening.open("eden", evening.kira)
    board = evening.board()

    async def together(*said):
        held, edits = telegram.hang(method="sendMessage"), board.edits
        for user, text in said:
            telegram.say(user, evening.group, text)
        await telegram.all_confirmed()
        while await evening.redis.exists(f"{PREFIX}inbox:{evening.group.id}"):
            pass
        held.clear()
        await evening.settle()
        return board.edits - edits

    assert await together((evening.boris, "/join"), (evening.vera, "/join")) == 1
    assert "Борис" in board.text and "Вера" in board.text
    assert await together((evening.person("Гена"), "/join"), (evening.gm, "/undo")) == 0
    assert not [call for call in telegram.calls if "not modified" in call.description]
