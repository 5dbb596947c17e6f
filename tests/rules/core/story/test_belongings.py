import random

from rules.core.cast import Remove, SetPresence
from rules.core.story.belongings import KINDS_EACH, MOST_OF_A_KIND, PARTY, GiveItem, HandItem, SpendItem


def test_a_player_parts_only_with_what_is_theirs_or_the_partys(table):
    kira, smoke = table["Кира"].id, table["Дым"].id
    table.play(GiveItem(kira, "стимулятор", 2))
    table.play(GiveItem(PARTY, "верёвка"))
    assert table.refusal(GiveItem(kira, "пулемёт"), "Кира") == "gm_only"
    assert table.refusal(HandItem(kira, smoke, "стимулятор"), "Дым") == "not_yours"
    assert table.refusal(SpendItem(kira, "стимулятор", 3), "Кира") == "not_enough"
    assert table.refusal(SpendItem(kira, "стимулятор", -1), "Кира") == "out_of_range"
    assert table.refusal(HandItem(kira, kira, "стимулятор"), "Кира") == "own_item"
    table.play(HandItem(PARTY, smoke, "Веревка"), by="Дым")
    assert table.state.story.belongings.of(PARTY) == []
    assert table.state.story.belongings.count(smoke, "верёвка") == 1


def test_handing_over_never_makes_or_loses_anything(table):
    owners, chance, made = [PARTY, *(c.id for c in table.state.characters)], random.Random(1), 0
    table.play(GiveItem(PARTY, "кредит", 20))
    for _ in range(300):
        move = HandItem(chance.choice(owners), chance.choice(owners), "кредит", chance.randint(-1, 9))
        if not table.refusal(move):
            table.play(move)
            made += 1
        counts = [item.count for item in table.state.story.belongings.all]
        assert sum(counts) == 20 and min(counts) > 0
    assert made > 50


def test_the_dead_keep_their_things_and_a_deleted_sheet_does_not(table):
    kira = table["Кира"].id
    table.play(GiveItem(kira, "ключ"))
    table.play(SetPresence(kira, "gone"))
    assert table.state.story.belongings.count(kira, "ключ") == 1
    table.play(Remove(kira))
    assert table.state.story.belongings.all == ()


def test_the_limits(table):
    for n in range(KINDS_EACH):
        table.play(GiveItem(PARTY, f"ящик {n}"))
    assert table.refusal(GiveItem(PARTY, "ещё ящик")) == "too_many_items"
    assert table.refusal(GiveItem(PARTY, "ящик 0", MOST_OF_A_KIND - 1)) is None
    assert table.refusal(GiveItem(PARTY, "ящик 0", MOST_OF_A_KIND)) == "too_much_of_item"
