import pytest


@pytest.mark.parametrize(("game", "faces"), [("eden", (6, 1)), ("western", (20, 1))])
@pytest.mark.parametrize("hidden", ["", "тайно"])
async def test_the_log_gives_an_old_contests_rolls_no_verdict_of_their_own(evening, game, faces, hidden):
    e, desk = evening, evening.private(evening.gm)
    await e.open(game, e.kira)
    await e.gm.says("/npc Док: шулер")
    if hidden:
        await e.gm.says(
            f"/check Кира против Док покер тайно {'характер' * (game == 'western')}", *faces, chat=desk
        )
    else:
        await e.gm.says("/check Кира против Док покер", faces[1])
        await e.tap(e.kira, "Выбрать")
        if game == "eden":
            await e.kira.finishes_roll(faces[0], skill="")
        else:
            await e.kira.picks("Характер", faces[0])
    await e.gm.says("/scene Утро")
    assert not (await e.table()).state.story.contests.all
    page = await e.gm.reads_story(chat=desk)
    assert "Побеждает <b>Кира</b>" in page and "покер" in page
    assert "успех" not in page.lower() and "провал" not in page.lower()
