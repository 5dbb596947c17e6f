from hypothesis import given, settings
from hypothesis import strategies as st

from rules.core.cast import Remove, SetPresence
from rules.core.story.belongings import GiveItem, HandItem, SpendItem
from rules.core.things import KINDS_EACH, MOST_OF_A_KIND, PARTY
from rules.eden import EDEN
from tests.rules.harness import RulesTable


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


@settings(derandomize=True, deadline=None, max_examples=60)
@given(st.lists(st.tuples(st.integers(0, 3), st.integers(0, 3), st.integers(-1, 9)), min_size=1, max_size=30))
def test_handing_over_never_makes_or_loses_anything(handovers):
    table = RulesTable(EDEN, "Кира", "Дым", "Вера")
    owners = [PARTY, *(c.id for c in table.state.characters)]
    held = [12, 7, 1, 0]
    for owner, count in zip(owners[:3], held, strict=False):
        table.play(GiveItem(owner, "кредит", count))
    for giver, taker, count in handovers:
        move = HandItem(owners[giver], owners[taker], "кредит", count)
        if giver != taker and 0 < count <= held[giver]:
            table.play(move)
            held[giver] -= count
            held[taker] += count
        else:
            assert table.refusal(move)
        belongings = table.state.story.belongings
        assert [belongings.count(owner, "кредит") for owner in owners] == held
        assert all(item.count > 0 for item in belongings.all)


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
