"""A fight in Eden: one tap for the usual move, and the GM's routine done by the bot."""

import random

import pytest

from rules.eden.attempts import enemy_terms
from rules.eden.combat import volley
from rules.eden.dice import succeeds
from rules.eden.state import Wound
from rules.eden.turn import able
from tests.evening import is_board

NONE, LIGHT, MEDIUM, HEAVY, MORTAL = Wound


@pytest.fixture
async def e(evening):
    await evening.open("eden", evening.kira, evening.boris)
    return evening


async def wounds(e):
    return [enemy.wound for enemy in (await e.table()).state.enemies]


def card_writes(e):
    """Everything that the group's flood limit counts, less the board, which takes only spare budget."""
    boards = {message.id for message in e.group.messages if is_board(message)}
    return sum(int(call.params.get("message_id", 0)) not in boards for call in e.telegram.writes(e.group))


def enemies_dice(state, rng):
    """A die for each enemy, up to the first that misses."""
    for enemy, _ in volley(state):
        yield (face := rng.randint(1, 6))
        if not succeeds(enemy_terms(state, enemy), (face,)):
            break


async def fight_to_the_end(e, players, seed):
    """Heroes take turns and accept their wounds. A round is the heroes' side, then the enemies'."""
    rng, rounds, gm_taps, side = random.Random(seed), 0, 0, None
    while (state := (await e.table()).state).fight and (standing := able(state, "heroes")):
        rounds += state.fight.side == "heroes" != side
        side = state.fight.side
        with e.at_most(1):
            if fated := [hero for hero in state.characters if state.fates_of(hero.id)]:
                await players[fated[0].name].accepts()
            elif side == "heroes":
                hero = min(standing, key=lambda hero: hero.id in state.fight.acted)
                await players[hero.name].attacks(rng.randint(1, 6))
            else:
                gm_taps += 1
                await e.gm.plays_enemies(*enemies_dice(state, rng))
    return rounds, gm_taps


@pytest.mark.parametrize("seed", range(3))
async def test_four_against_four_keeps_to_its_budgets(evening, seed):
    e = evening
    players = {one.name: one for one in (e.kira, e.boris, e.vera, e.person("Глеб"))}
    e.telegram.join(players["Глеб"], e.group)
    await e.open("eden", *players.values())
    await e.gm.says("/fight Бандит х4")
    before = card_writes(e)
    rounds, gm_taps = await fight_to_the_end(e, players, seed)
    assert "Враги повержены" in e.last().text or "Никто из героев" in e.last().text
    assert gm_taps <= 3 * rounds
    assert card_writes(e) - before <= 7 * rounds


async def test_a_target_is_its_choosers_alone_and_is_redrawn(e):
    await e.gm.says("/fight Барсук, Крот, Хорь")
    card = await e.kira.attacks(2, target="Хорь")
    assert (
        "Кира попадёт с шансом 83%, под ударом Хорь\nБорис попадёт с шансом 83%, под ударом Крот" in card.text
    )


async def test_two_players_attack_from_one_card_but_a_doubled_tap_attacks_once(e):
    card = await e.gm.says("/fight Барсук, Крот")
    attack = e.kira.find("eden.button.attack", on=card).data
    e.dice.will_show(2, 2)
    for player in (e.kira, e.kira, e.boris):
        await e.forge(player, card, attack)
    assert await wounds(e) == [LIGHT, LIGHT]


async def test_a_tap_at_a_target_that_has_fallen_shows_the_new_one(e):
    card = await e.gm.says("/fight Барсук статист, Крот")
    attack = e.kira.find("eden.button.attack", on=card).data
    await e.boris.attacks(4, target="Барсук")
    await e.forge(e.kira, card, attack)
    assert "Кира попадёт с шансом 83%, под ударом Крот" in e.kira.panel().text
    assert await wounds(e) == [LIGHT, NONE]


async def test_the_enemies_side_is_one_tap_one_card_and_one_secret_message(e):
    await e.gm.says("/fight Дрон х3")
    await e.gm.opens("/fight")
    await e.gm.presses("eden.button.hide_rolls", hidden=True)
    await e.kira.attacks(1)
    cards, secrets = len(e.cards()), len(e.cards(e.private(e.gm)))
    card = await e.gm.plays_enemies(6, 3, 3)
    assert (len(e.cards()) - cards, len(e.cards(e.private(e.gm))) - secrets) == (1, 1)
    assert "Кира, вам грозит среднее" in card.text
    assert "Борис, вам грозит лёгкое" in card.text
    assert "🎲" not in card.text


async def test_the_gm_sets_an_enemys_target(e):
    await e.gm.says("/fight Барсук")
    await e.gm.presses("eden.button.enemies_first")
    await e.gm.presses("eden.button.targets")
    await e.gm.picks("Барсук")
    await e.gm.picks("Борис")
    assert "Барсук атакует, под ударом Борис — попадание" in (await e.gm.plays_enemies(3)).text


async def test_the_gm_changes_a_wound_that_has_landed_or_has_another_enemy_cover(e):
    await e.gm.says("/fight Барсук, Крот")
    await e.kira.attacks(5)
    await e.gm.changes_fate(LIGHT)
    assert await wounds(e) == [LIGHT, NONE]
    for key in ("eden.button.amend", "eden.button.enemy_covers"):
        await e.gm.presses(key)
    await e.gm.picks("Крот")
    assert await wounds(e) == [NONE, LIGHT]


async def test_the_gm_attacks_and_answers_for_an_absent_player(e):
    await e.gm.says("/fight Барсук, Крот")
    await e.gm.presses("eden.button.attack")
    await e.gm.picks("Борис")
    await e.gm.picks("Крот")
    await e.gm.finishes_roll(1)
    await e.gm.plays_enemies(3, 3)
    await e.gm.accepts()
    await e.gm.picks("Борис")
    await e.gm.presses("eden.button.accept", on=e.gm.panel())
    assert [hero.wound for hero in (await e.table()).state.characters] == [NONE, LIGHT]


async def test_a_hero_with_a_fate_is_led_to_it_while_the_others_fight_on(e):
    await e.gm.says("/fight Барсук, Крот")
    await e.kira.attacks(1)
    await e.gm.plays_enemies(3, 1)
    await e.boris.presses("button.other")
    await e.boris.presses("eden.button.take_turn")
    await e.boris.picks("Крот")
    assert "Кира, сначала разберитесь со своей Участью" in (await e.boris.finishes_roll(3)).text
    await e.kira.presses("eden.button.attack")
    await e.kira.presses("eden.button.accept", on=e.kira.panel())
    assert "Кира попадёт с шансом 67%, под ударом Барсук" in e.last().text


async def test_at_a_table_whose_gm_applies_wounds_no_attack_is_wasted_on_a_doomed_extra(e):
    await e.gm.sets_house_rule("instant_wounds")
    await e.gm.says("/fight Охранник х2 статист")
    card = await e.kira.attacks(4)
    assert "Кира попадёт с шансом 83%, под ударом Охранник 2" in card.text
    assert await wounds(e) == [NONE, NONE]
    await e.gm.presses("eden.button.apply")
    assert "Охранник 1: лёгкое ранение · 💀 вне боя" in e.last().text
