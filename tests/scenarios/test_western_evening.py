"""Western from /newgame on, by taps, within the budgets of taps and group writes."""

import pytest

from rules.western.prompts import Alone, Cornered, Dilemma, PanicDue
from rules.western.side import unplayed
from rules.western.state import Stance
from rules.western.turn import outcome
from tests.dice import ScriptedDice
from tests.evening import labels
from tests.scenarios.budget import writes_but_boards
from tests.scenarios.western import mentioned


def rolls_so_far(evening):
    """A test is one d20, and an action roll two d10."""
    sides = evening.dice.rolled
    return sides.count(20) + sides.count(10) // 2


async def test_five_turns_of_three_against_three_through_adrenaline_panic_and_being_brought_round(evening):
    e, gm, kira, boris, vera = evening, evening.gm, evening.kira, evening.boris, evening.vera
    await e.open("western", kira, boris, vera)
    await gm.calls_check("Кира", skill="Внимание")
    await kira.tests(13)
    assert "✅ успех\n🎲 13 +8 Внимание = 21, нужно 21+" in e.last().text
    await gm.opens("/fight")
    await gm.presses("western.button.stock_foes", n=3)
    before, rolled = len(writes_but_boards(e)), rolls_so_far(e)

    async def stress():
        return [(await e.sheet(name)).stress for name in ("Кира", "Борис", "Вера")]

    # The jitters: Кира and Борис fail, and start with 3.
    await gm.presses("western.button.start", 1, 1, 20, 20, 20, 20, opening="lull")
    assert await stress() == [3, 3, 0]

    # Turn 1. A near miss for the third bandit, a light wound for Кира, which her friends see.
    await vera.shoots(9, 9, 12)
    assert "Бандит 3 слышит, как пуля свистит совсем рядом" in e.last().text
    with e.at_most(2):
        await gm.fires_for_enemies(5, 5, 15, 5, 5, 1, 5, 5, 1)
        await gm.ends_turn()
    assert await stress() == [5, 5, 2]

    # Turn 2. A heavy wound for Борис, then a medium one for Кира, whose adrenaline test follows with no tap.
    await gm.wounds("Борис", "heavy", by="Бандит 2")
    assert "Борис: тяжёлое ранение (атакует Бандит 2)" in e.last().text
    assert "Борис колеблется" in e.last().text
    await gm.shoots(5, 5, 17, 13, at="Кира", character="Бандит 3")
    assert "Кира (15 м): 🩸 среднее" in e.last().text
    assert "🔒 Кира · тест на адреналин — ✅ успех" in e.last().text
    assert "Хватит на 4 хода" in e.last().text
    assert "🎲 13 +8 Живучесть = 21" in e.last(e.private(gm)).text
    assert await stress() == [9, 11, 6]
    await gm.ends_turn()

    # Turn 3. Борис is drawn out of cover. A near miss and a heavy wound bring Борис to twice his
    # Character, and he fails the test.
    await gm.says("/move Борис встать")
    await gm.goes_as_gm("western.button.targets", "western.button.all_at_one")
    await gm.picks("Борис")
    await gm.presses("western.button.volley", 5, 5, 12, 5, 5, 18, 5, 5, 1)
    await boris.tests(12)
    assert "Борис вжимается в укрытие — это паника" in e.last().text
    assert await stress() == [11, 16, 8]
    assert "Борис попадёт" not in e.last().text
    await kira.shoots(5, 5, 15)
    assert "5+5 +2 Стрельба +3 адреналин = 15" in e.last().text
    await gm.changes_wound("killed")
    assert await stress() == [8, 14, 6]
    await gm.ends_turn()

    # Turn 4. Вера shops for him with 4 + 2 Nice! and 1 Damnit!, which writes nothing to the group.
    shop = await vera.brings_round("Борис", 6, 6)
    written = len(writes_but_boards(e))
    assert "Сначала потратьте Damnit!" in await vera.presses("western.button.checkout", on=shop)
    assert "Стресс упадёт на 5, с 14 до 9" in (await vera.buys("more")).text
    assert "Стресс упадёт на 4" in (await vera.buys("less")).text
    await vera.presses("western.button.put_back")
    assert "Стресс упадёт на 5" in vera.panel().text
    assert "фишек нет" in (await vera.buys("open_up", "end_panic", "end_panic")).text
    assert await kira.presses("western.button.spend") == "Это решает Вера или мастер."
    assert len(writes_but_boards(e)) == written
    await vera.checks_out(2, 13)
    assert "Борис берёт себя в руки: паника проходит" in e.last().text
    assert await stress() == [8, 9, 6]
    await gm.ends_turn()

    # Turn 5. A bandit stands up, and a heavy wound puts him out of the fight.
    await gm.says("/move Бандит 3 встать")
    await boris.shoots(4, 4, 19, at="Бандит 3")
    assert "−2 колеблется = 8" in e.last().text
    assert "Бандит 2 остаётся без соратников" in e.last().text
    await gm.presses("western.button.is_alone")
    await gm.ends_turn()
    assert len(writes_but_boards(e)) - before <= 2 * (rolls_so_far(e) - rolled)

    await gm.goes_as_gm("western.button.fight_on", "western.button.end_fight")
    assert "Кира: стресс 6 → 8 (+2, после адреналина)" in e.last().text
    assert not any(f"Бандит {n}</b>: стресс" in e.heard() for n in (1, 2, 3))
    assert "Бандит 2</b>: стресс" in e.heard(e.private(gm))


@pytest.mark.parametrize(("seed", "field"), [(0, ""), (1, "улица"), (2, "улица")])
async def test_four_against_four_ends_with_a_side_down_within_its_budgets(
    evening, seed, field, record_property
):
    e, gm, smoke = evening, evening.gm, evening.person("Дым")
    e.telegram.join(smoke, e.group)
    await e.stop()
    e.dice = ScriptedDice(seed)
    await e.start()
    await e.open("western", e.kira, e.boris, e.vera, smoke)
    if field:
        await gm.says(f"/field {field}")
    written, mailed = len(writes_but_boards(e)), len(e.cards(e.private(gm)))
    await gm.says("/fight Бандит х4")
    assert mentioned(e) == {person.id for person in (gm, e.kira, e.boris, e.vera, smoke)}
    gm_taps = 0
    while (state := (await e.table()).state).fight:
        rounds, taps = state.turn, e.taps
        assert rounds < 40
        prompt = next(iter(state.prompts), None)
        heroes = [f for f in state.standing if f.player and not f.panic and "action" not in f.done]
        if isinstance(prompt, PanicDue):
            await e[prompt.who.name].tests()
        elif isinstance(prompt, Dilemma):
            await e[prompt.who.name].faces(take_stress=True)
        elif heroes and outcome(state) is None and not prompt:
            hero = heroes[0]
            goal = "Переулок" if hero.name in ("Кира", "Борис") else "Бочки"
            if field and hero.stance is not Stance.COVER and not hero.gait(state.turn):
                await e[hero.name].says(f"/move {goal}")
            else:
                with e.at_most(1):
                    await e[hero.name].shoots()
        else:
            if isinstance(prompt, Alone):
                await gm.presses("western.button.is_alone")
            elif isinstance(prompt, Cornered):
                card = next(m for m in reversed(e.cards()) if f"{prompt.who.name}, враг рядом" in m.text)
                await gm.presses("western.button.cornered", on=card, surrender=True)
            elif outcome(state) is not None:
                await gm.presses("western.button.end_fight")
            else:
                await (gm.fires_for_enemies() if unplayed(state) else gm.ends_turn())
            gm_taps += e.taps - taps
        assert (await e.table()).state != state, e.last().text
    assert any(word in e.last().text for word in ("победа", "поражение"))
    figures = {
        "rounds": rounds,
        "gm_taps": gm_taps / rounds,
        "writes": (len(writes_but_boards(e)) - written) / rounds,
        "secrets": (len(e.cards(e.private(gm))) - mailed) / rounds,
    }
    record_property("per_round", figures)
    assert figures["gm_taps"] <= 3
    assert figures["writes"] <= 7
    # One message a turn, and one for what the last turn left.
    assert len(e.cards(e.private(gm))) - mailed <= rounds + 1


async def test_the_gm_adds_stress_and_wavering_and_the_panic_test_follow(evening):
    e, gm, kira = evening, evening.gm, evening.kira
    await e.open("western", kira)
    assert "Кира колеблется" not in (await gm.says("/stress Кира 8")).text
    assert "Кира колеблется" in (await gm.says("/stress Кира 7")).text
    await gm.opens("/stress")
    await gm.picks("Кира")
    await gm.presses("button.add_stress", n=1)
    assert mentioned(e) == {kira.id}
    assert all(words in e.last().text for words in ("дорос до 16", "40%", "Провал — паника"))
    await kira.tests(13)
    assert "✅ успех\n🎲 13 +8 Характер = 21, нужно 21+" in e.last().text
    await gm.opens("/panic")
    await gm.picks("Кира · 40%")
    await kira.tests(12)
    assert "Кира теряет голову — это паника" in e.last().text
    assert "Опомниться можно" in e.last().text
    await gm.says("/fight Билл в 10 м")
    await kira.presses("western.button.cornered", surrender=True)
    assert "Кира поднимает руки" in e.last().text


async def test_several_panic_tests_share_one_card_and_each_rolls_their_own(evening):
    e = evening
    await e.open("western", e.kira, e.boris)
    await e.gm.says("/stress все 16")
    assert mentioned(e) == {e.kira.id, e.boris.id}
    card = e.last()
    await e.boris.presses("western.button.roll", 13, on=card)
    assert "Борис · тест на панику — ✅" in e.last().text
    await e.gm.tests(13)
    assert "Кира · тест на панику — ✅" in e.last().text


async def test_a_gang_comes_in_one_message_and_its_numbers_stay_with_the_gm(evening):
    e, gm, private = evening, evening.gm, evening.private(evening.gm)
    await e.open("western", e.kira)
    await e.whisper(gm, "/fight Билл ХАР 17 меткость: 19\nБандит x2 с ножами\nШериф союзник")
    bill = await e.sheet("Билл")
    assert (bill.character, bill.aim, bill.vitality, (await e.sheet("Шериф")).side) == (17, 19, 8, 0)
    await gm.acts("shots", character="Билл")
    assert "🔫 Кира" in labels(gm.panel())
    await gm.goes_as_gm("western.button.act_for", chat=private)
    await gm.picks("Билл", chat=private)
    await gm.presses("western.button.shots", chat=private)
    assert "🔫 Кира · 95%" in labels(gm.panel(private))
    assert "Характер" not in (await e.kira.opens("/sheet Билл")).text
    await gm.says("/sheet Билл")
    assert "Характер 17" in e.last(private).text
    assert "Характер" not in e.heard()


async def test_a_situation_is_the_players_choice_and_an_exemption_lifts_it(evening):
    e, gm, kira = evening, evening.gm, evening.kira
    await e.open("western", kira)
    await gm.says("/fight Конюх без оружия")
    await gm.confronts("Кира", "steel")
    assert mentioned(e) == {kira.id}
    await kira.faces(take_stress=True)
    await kira.shoots()
    await kira.faces(3, 5, 5, 15, take_stress=False)
    assert "🎲 15 +8 Меткость −3 рука дрогнула = 20" in e.last().text
    await gm.ends_turn()
    await kira.shoots(at="Конюх · 40%", in_the_back=True)
    await gm.presses("western.button.exemptions")
    await gm.presses("western.button.exempt", 9, 9, 1, why="engaged")
    assert (await e.sheet("Кира")).stress == 2


async def test_frighten_works_its_modifiers_out_from_the_scene(evening):
    e, gm, kira = evening, evening.gm, evening.kira
    await e.open("western", kira, e.boris)
    await gm.says("/fight Бандит х3 нож в 45 м")
    await gm.says("/move Бандит 3 51")
    await kira.shoots(9, 9, 1)
    await kira.acts("scare")
    await kira.presses("western.button.do_scare", 11, 10)
    assert [(await e.sheet(f"Бандит {n}")).stress for n in (1, 2, 3)] == [1, 2, 0]
    await gm.says("/fight конец")
    assert "🎲 11 +8 Характер +2 поправка = 21" in e.last(e.private(gm)).text


async def test_encourage_reaches_those_who_hear(evening):
    e, kira = evening, evening.kira
    await e.open("western", kira, e.boris, e.vera)
    await e.gm.says("/stress все 3")
    await e.gm.says("/fight Билл")
    await kira.shoots(9, 9, 1)
    await e.gm.says("/move Вера -16")
    await kira.acts("cheer")
    await kira.presses("western.button.do_cheer", 13)
    assert [(await e.sheet(name)).stress for name in ("Кира", "Борис", "Вера")] == [3, 2, 3]


async def test_the_gm_changes_the_wound_that_a_shot_named(evening):
    e, gm = evening, evening.gm
    await e.open("western", e.kira, e.boris)
    await gm.says("/fight Билл, Джо")
    await gm.fires_for_enemies(9, 9, 20, 9, 9, 13)
    assert "критическое, 💥 вне боя" in e.last().text
    await gm.changes_wound("medium", victim="Кира")
    kira = await e.sheet("Кира")
    assert (kira.down, kira.medium, kira.critical, kira.stress) == (False, 1, 0, 2 + 2)


async def test_by_house_rules_the_gm_names_wounds_and_falls_and_a_panic_test_is_rolled_at_once(evening):
    e, gm = evening, evening.gm
    await e.open("western", e.kira, e.boris)
    for rule in ("shots_wound", "fighters_fall", "own_panic_tests"):
        await gm.sets_house_rule(rule)
    await gm.says("/stress Кира 12")
    await gm.says("/fight Билл")
    await gm.fires_for_enemies(9, 9, 13)
    assert not (await e.sheet("Кира")).wounds
    await gm.presses("button.other", on=e.last())
    await gm.presses("western.button.harm", 12, harm="critical")
    assert "Кира бежит с поля боя — это паника" in e.last().text
    kira = await e.sheet("Кира")
    assert (kira.critical, kira.down, kira.stress) == (1, False, 16)
    await e.boris.shoots(9, 9, 16)
    await gm.presses("western.button.harm", harm="heavy")
    bill = await e.sheet("Билл")
    assert (bill.heavy, bill.down) == (1, False)
