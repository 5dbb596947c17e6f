"""What Bring round and Recover share: prices, limits, the basket and the items on both menus."""

import pytest

from rules.western import dice
from rules.western.grit import Bought, Checkout, PutBack, Take
from rules.western.prompts import Shop
from rules.western.state import Side, Stance
from rules.western.turn import EndTurn
from tests.rules.western.conftest import HIGH, LOW, MID

# The price in Nice!, the price in Damnit!, and the most that can be taken (None: any number).
COVER = -3
BOTH = {
    "look": (1, 0, None), "low_profile": (1, 0, 3), "rest_self": (3, 0, 2),
    "less": (0, 1, 4), "open_up": (0, 1, 3), "lean_out": (0, 2, 1),
}  # fmt: skip
MENUS = {
    "rally": BOTH | {
        "less": (0, 1, 3), "farther": (1, 0, 5),
        "more": (2, 0, 4), "calm_self": (2, 0, 1), "end_panic": (2, 0, None),
        "rest_ally": (3, 0, 2), "strain": (0, 2, 1), "distract": (0, 2, 1), "slap": (0, 2, 1),
    },
    "recover": BOTH | {
        "listen": (1, 0, 1), "more": (2, 0, 1), "steady": (3, 0, None), "brood": (0, 2, 1), "deaf": (0, 2, 1),
    },
}  # fmt: skip


@pytest.fixture(params=MENUS)
def deed(request):
    return request.param


def begin(table, deed, faces):
    command = table.rally("Кира", "Бор") if deed == "rally" else table.recover("Кира")
    table.play(command, *faces, by="Кира")


def begin_with_everything_on_offer(table, deed):
    table.recruit("Шериф", Side.POSSE)
    table.set("Кира", stress=14, fatigue=5, stance=Stance.COVER)
    table.put("Бор", -10, stance=Stance.COVER)
    table.set("Бор", stress=14, fatigue=5, panic=True)
    begin(table, deed, HIGH)
    table.set("Кира", nice=30, damnit=30)
    if deed == "rally":
        table.set("Кира", stance=Stance.COVER)


def test_the_roll_is_on_grit(fight, deed):
    fight.set("Кира", grit=5)
    begin(fight, deed, (4, 4))
    assert fight.told(dice.ActionRolled)[0].total == 13
    assert (fight.basket.nice, fight.basket.damnit) == (2, 1)


def test_the_menu_holds_the_books_items_and_no_others(fight, deed):
    begin_with_everything_on_offer(fight, deed)
    assert {pick.item for pick in fight.basket.options()} == set(MENUS[deed])


@pytest.mark.parametrize(("action", "item"), [(action, item) for action in MENUS for item in MENUS[action]])
def test_each_item_has_its_price_and_its_limit(fight, action, item):
    nice, damnit, limit = MENUS[action][item]
    begin_with_everything_on_offer(fight, action)
    taken = limit or 8
    fight.take(*[item] * taken)
    assert (fight.basket.nice, fight.basket.damnit) == (30 - nice * taken, 30 - damnit * taken)
    assert fight.offered(item) is (limit is None)


def test_nothing_is_bought_on_credit(fight, deed):
    begin(fight, deed, MID)
    fight.take("look", "look")
    assert fight.refusal(Take(fight.prompt(Shop).id, "look")) == "western.no_tokens"


def test_an_item_of_the_other_menu_is_refused(fight, deed):
    begin(fight, deed, HIGH)
    other = "listen" if deed == "rally" else "farther"
    assert fight.refusal(Take(fight.prompt(Shop).id, other)) == "western.not_on_offer"


def test_a_pick_shows_in_the_running_result_says_nothing_and_can_be_taken_back(fight):
    fight.set("Кира", stress=8)
    begin(fight, "recover", HIGH)
    fight.take("more")
    assert (fight.basket.relief, fight["Кира"].stress, fight.events) == (5, 8, ())
    fight.play(PutBack(fight.prompt(Shop).id))
    assert (fight.basket.relief, fight.basket.nice, fight.events) == (4, 4, ())


def test_unspent_nice_is_kept_and_earlier_nice_can_be_spent(fight, deed):
    fight.set("Кира", nice=3)
    begin(fight, deed, HIGH)
    fight.buy(*["look"] * 5)
    assert fight["Кира"].nice == 2


def test_damnit_must_be_spent_as_far_as_the_menu_allows_and_the_rest_lapses(fight, deed):
    begin(fight, deed, LOW)
    assert fight.refusal(Checkout(fight.prompt(Shop).id)) == "western.spend_damnit"
    fight.buy("open_up")
    assert (fight.told(Bought)[0].lapsed, fight["Кира"].damnit) == (1, 0)


@pytest.mark.parametrize(("stress", "offered"), [(0, False), (3, False), (4, True)])
def test_removing_less_is_offered_only_while_it_makes_a_difference(fight, deed, stress, offered):
    begin(fight, deed, LOW)
    if stress:
        fight.set("Бор" if deed == "rally" else "Кира", stress=stress)
    assert fight.offered("less") is offered


@pytest.mark.parametrize(
    ("stance", "low_profile", "lean_out"),
    [(Stance.COVER, True, True), (Stance.PRONE, True, False), (Stance.OPEN, False, False)],
)
def test_keeping_low_needs_cover_or_lying_and_leaning_out_needs_cover(
    fight, deed, stance, low_profile, lean_out
):
    fight.set("Кира", nice=1, **({"stance": stance} if stance else {}))
    begin(fight, deed, LOW)
    assert (fight.offered("low_profile"), fight.offered("lean_out")) == (low_profile, lean_out)


@pytest.mark.parametrize(
    ("faces", "items", "modifier"),
    [(HIGH, ["low_profile"] * 3, -3), (LOW, ["open_up"] * 2, 2), (MID, ["low_profile", "open_up"], 0)],
)
def test_shots_at_you_are_harder_or_easier_for_this_turn(fight, deed, faces, items, modifier):
    fight.set("Кира", stance=Stance.COVER)
    begin(fight, deed, faces)
    fight.buy(*items)
    assert fight.shot_modifier("Джо", "Кира") == modifier + COVER
    fight.end_turn()
    assert fight.shot_modifier("Джо", "Кира") == 0 + COVER


def test_leaning_out_makes_a_small_target_for_this_turn(fight, deed):
    fight.set("Кира", stance=Stance.COVER)
    begin(fight, deed, LOW)
    fight.buy("lean_out")
    assert fight.under("Кира", "exposed")
    fight.end_turn()
    assert not fight["Кира"].effects


def test_3_nice_remove_1_of_your_own_fatigue_if_there_is_any(fight, deed):
    fight.set("Кира", fatigue=1, nice=2)
    begin(fight, deed, HIGH)
    fight.take("rest_self")
    assert not fight.offered("rest_self")
    fight.buy()
    assert fight["Кира"].fatigue == 0


def test_the_basket_is_its_owners_and_is_confirmed_once(fight, deed):
    begin(fight, deed, HIGH)
    shop = fight.prompt(Shop).id
    taps = [Take(shop, "look"), PutBack(shop), Checkout(shop)]
    assert {fight.refusal(tap, by="Бор") for tap in taps} == {"not_yours"}
    fight.play(Checkout(shop), by="Кира")
    assert {fight.refusal(tap, by="Кира") for tap in taps} == {"settled"}


def test_the_turn_waits_for_the_basket(fight, deed):
    begin(fight, deed, HIGH)
    assert fight.refusal(EndTurn(fight.state.beat)) == "western.shopping"


def test_when_the_gm_takes_tokens_away_the_latest_picks_go_back(fight, deed):
    begin(fight, deed, HIGH)
    fight.take("look", "look", "look")
    fight.set("Кира", nice=1)
    fight.buy()
    assert (fight.told(Bought)[0].items, fight["Кира"].nice) == (("look",), 0)
