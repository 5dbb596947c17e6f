async def two_scenes(evening):
    await evening.open("eden", evening.kira)
    for scene in ("Мост", "Крыша"):
        await evening.say(evening.gm, f"/scene {scene}")
        await evening.say(evening.kira, f"/roll 1d6 открыто-{scene}")
        await evening.say(evening.kira, f"/gmroll 1d6 тайно-{scene}")


async def test_the_log_has_secrets_only_in_the_gms_private_chat(evening):
    await two_scenes(evening)
    for user, chat, secrets in (
        (evening.gm, evening.group, 0),
        (evening.kira, None, 0),
        (evening.gm, None, 2),
    ):
        log = await evening.file(user, "/log", chat)
        assert (log.count("открыто-"), log.count("тайно-"), log.count("[тайна]")) == (2, secrets, secrets)


async def test_the_log_of_a_scene_has_only_that_scene(evening):
    await two_scenes(evening)
    for command, scene in (("/log 1", "Мост"), ("/log сцена", "Крыша")):
        log = await evening.file(evening.kira, command, evening.group)
        assert [name for name in ("Мост", "Крыша") if name in log] == [scene]
    assert "последняя — под номером 2" in (await evening.say(evening.kira, "/log 3")).text
    assert (
        "«вчера»: в хронике, которую вы видите, такого нет"
        in (await evening.say(evening.kira, "/log вчера")).text
    )


async def test_the_log_is_reached_by_taps(evening):
    await two_scenes(evening)
    await evening.kira.goes("button.story", "button.log_campaign")
    assert evening.telegram.content(evening.last()).decode().count("открыто-") == 2
    await evening.kira.presses("button.log_scene")
    assert evening.telegram.content(evening.last()).decode().count("открыто-") == 1


async def test_a_scene_ends_with_a_recap_and_a_picture_of_what_stood(evening):
    await evening.open("eden", evening.kira, evening.boris)
    await evening.say(evening.gm, "/scene Мост")
    for command in ("/stress Кира 3", "/stress Борис 4", "/undo", "/stress Кира -1", "/roll 2d6"):
        await evening.say(evening.gm, command)
    await evening.whisper(evening.gm, "/roll 5d6")
    recap = await evening.say(evening.gm, "/scene Крыша")
    assert recap.text.split("\n") == [
        "🎬 Сцена 1. Мост: итоги",
        "5 действий, 2 кубика в открытую.",
        "Кира: стресс 0 → 2, пик 3",
    ]
    assert evening.telegram.content(recap).startswith(b"\xff\xd8\xff")
    assert "Крыша" in evening.board().text


async def test_a_recap_counts_panic_and_keeps_the_enemies_stress_secret(evening):
    await evening.open("western", evening.kira)
    await evening.say(evening.gm, "/fight Бандит")
    await evening.whisper(evening.gm, "/stress Бандит 3")
    evening.dice.will_show(1)
    await evening.say(evening.gm, "/panic Кира тайно")
    recap = await evening.say(evening.gm, "/scene Салун")
    assert "1 приступ паники" in recap.text
    assert "Бандит" not in recap.text
