import re


async def test_the_gm_picks_the_tables_language(evening):
    await evening.open("eden", evening.kira)
    await evening.say(evening.kira, "/language")
    assert "только мастер" in await evening.tap(evening.kira, "English")
    await evening.gm.goes_as_gm("button.settings", "button.language")
    await evening.gm.picks("English")
    assert "Scene 1" in evening.board().text
    for command in ("/menu", "/sheet", "/rule push", "/roll 1d0", "/help"):
        answer = await evening.say(evening.kira, command)
        shown = answer.text + "".join(button.text for button in answer.buttons)
        assert not re.search("[а-яё]", shown.replace("Кира", ""), re.IGNORECASE)


async def test_a_private_chat_follows_its_table_until_it_has_a_language_of_its_own(evening):
    await evening.open("eden", evening.kira)
    await evening.say(evening.gm, "/language en")
    assert "Nothing found" in (await evening.whisper(evening.kira, "borscht recipe")).text
    await evening.whisper(evening.kira, "/language")
    await evening.tap(evening.kira, "Русский", chat=evening.private(evening.kira))
    assert "Ничего не нашлось" in (await evening.whisper(evening.kira, "рецепт борща")).text
    assert (await evening.table()).language == "en"


async def test_one_move_is_told_to_each_chat_in_its_own_language(evening):
    await evening.open("eden", evening.kira)
    await evening.whisper(evening.gm, "/language English")
    assert "Scene 1: Bridge" in (await evening.whisper(evening.gm, "/scene Bridge")).text
    assert "Сцена 1. Bridge" in evening.last().text
    await evening.say(evening.kira, "/gmroll")
    assert evening.with_button("Reveal", evening.private(evening.gm))


async def test_a_new_table_speaks_the_language_of_its_chat(evening):
    await evening.say(evening.gm, "/language english")
    assert "Scene 1" in (await evening.say(evening.gm, "/newgame вестерн")).text
