from rules.core.events import GM, TABLE, seen_by
from rules.core.roles import take_over
from rules.core.story.clocks import StartClock
from rules.core.story.handouts import HandOut
from rules.core.story.people import EnlistPerson, RecordPerson, ShiftStanding
from rules.core.things import MOST_HANDOUTS, MOST_PEOPLE, File
from rules.western import WESTERN
from tests.rules.harness import RulesTable


def test_recording_a_known_name_changes_only_what_is_given(table):
    table.play(RecordPerson("Мадам Ю", "хозяйка бара", "доносит", bonus=2))
    assert "доносит" not in repr(seen_by(TABLE, table.events))
    table.play(RecordPerson("мадам ю", "хозяйка притона", hidden=True))
    people = table.state.story.people
    assert [(p.line, p.secret, p.bonus) for p in people.seen_by(GM)] == [("хозяйка притона", "доносит", 2)]
    assert [(p.name, p.secret, p.bonus) for p in people.seen_by(TABLE)] == [("Мадам Ю", "", 0)]


def test_a_standing_stops_at_enmity(table):
    table.play(RecordPerson("Синдикат", faction=True))
    syndicate = table.state.story.people.all[0].id
    table.play(ShiftStanding(syndicate, -5))
    assert table.state.story.people.all[0].standing == -3
    assert table.refusal(ShiftStanding(syndicate, -1)) == "standing_at_its_end"


def test_a_person_enters_a_fight_once_with_their_bonus(table):
    west = RulesTable(WESTERN, "Кира")
    for one in (table, west):
        one.play(RecordPerson("Шериф 2", bonus=2, hidden=True))
        enlist = EnlistPerson(one.state.story.people.all[0].id)
        one.play(enlist)
        assert one.state.fight and one.state.story.people.seen_by(TABLE)
        assert one.refusal(enlist) == "fighting_already"
    assert [(enemy.name, enemy.bonus) for enemy in table.state.enemies] == [("Шериф 2", 2)]
    assert west["Шериф 2"].character == west.state.house.attribute + 2


def test_a_takeover_leaves_only_what_the_table_knew(table):
    for command in (
        RecordPerson("Мадам Ю", "хозяйка бара", "тайна-1"),
        RecordPerson("тайна-2", hidden=True),
        StartClock("тайна-3", 4, secret=True),
        HandOut(File("a"), "тайна-4"),
        HandOut(File("b"), "тайна-5", table["Дым"].id),
        HandOut(File("c"), "план этажа", to_table=True),
    ):
        table.play(command)
    table.play(take_over, by="Кира")
    kept = repr(table.state.story)
    assert "тайна-" not in kept and "хозяйка бара" in kept and "план этажа" in kept


def test_the_limits(table):
    for n in range(MOST_PEOPLE):
        table.play(RecordPerson(f"Житель {n}"))
    for n in range(MOST_HANDOUTS):
        table.play(HandOut(File(f"id{n}")))
    assert table.refusal(RecordPerson("Лишний")) == "too_many_people"
    assert table.refusal(RecordPerson("Житель 1", "старожил")) is None
    assert table.refusal(HandOut(File("more"))) == "too_many_handouts"
    assert table.refusal(HandOut(File("id1"), to_table=True)) is None
    assert table.refusal(HandOut(File("https://example.org/a.png"))) == "cannot_keep_file"
