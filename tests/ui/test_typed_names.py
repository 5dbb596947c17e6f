import pytest

from bot.language.names import Named
from bot.language.typed import Typed
from rules.core.refusal import Refused

NAMES = [
    "Кира Вольф", "Павел", "Дым", "🔥Зорг🔥", "Бандит 1", "Бандит 2", "Бандит 12", "Т-800", "Рыжая Мэй",
    "Аня <3", 'О\'Нил "Док" 🤠', "Лев", "𝓜𝓪𝔁", "Жан-Поль", "🤠",
]  # fmt: skip
TABLE = [Named(id, name, "wolf_k" if id == 0 else "") for id, name in enumerate(NAMES)]


def cast(*names):
    return [Named(id, name) for id, name in enumerate(names)]


def refusal(call, *arguments):
    with pytest.raises(Refused) as caught:
        call(*arguments)
    return caught.value.refusal


@pytest.mark.parametrize(
    ("text", "named", "rest"),
    [
        ("Кира 5", ["Кира Вольф"], "5"),
        ("кире вольф +2", ["Кира Вольф"], "+2"),
        ("Вольф", ["Кира Вольф"], ""),
        ("Kиpa", ["Кира Вольф"], ""),
        ("@Wolf_K 5", ["Кира Вольф"], "5"),
        ("@Кира 5", ["Кира Вольф"], "5"),
        ("Павлу, Льву и Кире 2", ["Павел", "Лев", "Кира Вольф"], "2"),
        ("2 Зоргу", ["🔥Зорг🔥"], "2"),
        ("🔥Зорг🔥 2", ["🔥Зорг🔥"], "2"),
        ("Дым+2", ["Дым"], "+2"),
        ("Дым-2", ["Дым"], "-2"),
        ("бандиту 2 3", ["Бандит 2"], "3"),
        ("Бандит12 1", ["Бандит 12"], "1"),
        ("т800 4", ["Т-800"], "4"),
        ("Рыжей 1", ["Рыжая Мэй"], "1"),
        ("Ане 3", ["Аня <3"], "3"),
        ("Аня <3 2", ["Аня <3"], "2"),
        ("Доку 2", ['О\'Нил "Док" 🤠'], "2"),
        ("max", ["𝓜𝓪𝔁"], ""),
        ("Жан-Полю 1", ["Жан-Поль"], "1"),
        ("🤠 1", ["🤠"], "1"),
        ("тайно Кира 5 заметит ли снайпера", ["Кира Вольф"], "тайно 5 заметит ли снайпера"),
        ("Дым против Киры армрестлинг", ["Дым", "Кира Вольф"], "против армрестлинг"),
        ("Кира 5 перевязать Дыма", ["Кира Вольф"], "5 перевязать Дыма"),
        ("5 пройти сквозь дым", [], "5 пройти сквозь дым"),
        ("вскрыть щиток Кира", ["Кира Вольф"], "вскрыть щиток"),
        ("дым-машина", [], "дым-машина"),
    ],
)
def test_a_name_reaches_its_owner(text, named, rest):
    typed = Typed(text)
    assert [NAMES[id] for id in typed.people(TABLE)] == named
    assert typed.rest == rest


@pytest.mark.parametrize(
    ("names", "text"),
    [
        (("Кира Вольф", "Кира Найт"), "Кире 2"),
        (("Бандит 1", "Бандит 2"), "Бандит +2"),
        (("Александр", "Александра"), "Александру 2"),
    ],
)
def test_a_name_that_fits_several_is_asked_about(names, text):
    asked = refusal(Typed(text).people, cast(*names))
    assert (asked.reason, asked.details["names"]) == ("which_name", ", ".join(names))


@pytest.mark.parametrize(
    ("names", "text"),
    [
        (("Александра", "Александр"), "Александра"),
        (("Кира", "Кира Вольф"), "Кире"),
        (("Кира Вольф", "Кира"), "Кире Вольф"),
        (("Кира Вольф", "Кир"), "Кира"),
        (("Кира", "Кир"), "Кирой"),
    ],
)
def test_of_names_that_are_alike_the_closer_wins(names, text):
    assert Typed(text).people(cast(*names)) == (0,)


def test_a_reply_names_its_person_unless_another_is_typed():
    assert Typed("+2").people(TABLE, replied=1) == (1,)
    assert Typed("Дыму +2").people(TABLE, replied=1) == (2,)


def test_a_text_that_must_be_one_name_is_nothing_more():
    assert Typed("павла").person(TABLE) == 1
    assert refusal(Typed("Павел Второй").person, TABLE).reason == "unknown_name"
    assert refusal(Typed("павл").person, TABLE).reason == "mistyped_name"


def test_an_account_is_not_taken_by_a_character_named_after_it():
    assert Typed("@wolf_k").people([Named(7, "@wolf_k"), *TABLE]) == (0,)


@pytest.mark.parametrize(
    "text", ["Кире: Дым лжёт.\nБеги", "Кира Вольф\nДым лжёт.\nБеги", "@wolf_k — Дым лжёт.\nБеги"]
)
def test_free_text_after_a_name_stays_whole(text):
    typed = Typed(text)
    assert (typed.leading(TABLE), typed.rest) == (0, "Дым лжёт.\nБеги")


@pytest.mark.parametrize("text", ["Кире и Павлу бегите", "кире, павлу бегите", "Кире и Олегу бегите"])
def test_a_secret_for_two_does_not_go_to_the_first(text):
    assert refusal(lambda: Typed(text).leading(TABLE, alone=True)).reason == "one_listener"


@pytest.mark.parametrize("text", ["Кире: и Павел лжёт", "Кире Павел лжёт", "Кира, беги", "Кире и тут слежка"])
def test_a_secret_may_begin_with_a_name_or_a_conjunction(text):
    assert Typed(text).leading(TABLE, alone=True) == 0


def test_only_the_start_of_free_text_is_a_name():
    typed = Typed("передай Кире ключ")
    assert (typed.leading(TABLE), typed.rest) == (None, "передай Кире ключ")


def test_a_secret_that_begins_with_a_number_does_not_go_to_a_namesake():
    people = cast("Пётр", "Пётр 2")
    assert refusal(Typed("Петру 2 стражника идут за тобой").leading, people).reason == "name_or_number"
    assert Typed("Петру: 2 стражника").leading(people) == 0
    assert Typed("Петру 2: стражники").leading(people) == 1


@pytest.mark.parametrize(
    "text",
    [
        "Кирра 5", "кирра", "Борис 5 вскрыть щиток", "борису", "@nobody 5", "Тень 5", "Шериф заметит ли",
        "Kira", "Pavel pick the lock", "Кира и Дымм 5", "Кира Борис 5", "шериф 5", "Пав 5",
        "кира и степан 5", "кира, степан 5", "кира и шериф заметят ли",
    ],
)  # fmt: skip
def test_an_unknown_name_is_no_purpose(text):
    typed = Typed(text)
    typed.people(TABLE)
    assert refusal(typed.no_stranger, TABLE).reason in ("unknown_name", "mistyped_name", "name_or_action")


@pytest.mark.parametrize(
    "purpose",
    [
        "", "вскрыть щиток", "Вскрыть щиток", "Прыжок через пропасть", "Поиск улик", "хакнуть дрона",
        "засада", "Кто заметит снайпера", "pick the lock", "Pick the lock", "перевязать Дыма",
    ],
)  # fmt: skip
def test_a_purpose_is_no_stranger(purpose):
    typed = Typed(purpose)
    assert typed.people(TABLE) == ()
    typed.no_stranger(TABLE)
    assert typed.rest == purpose
