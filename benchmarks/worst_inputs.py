"""Texts and files made to cost as much as they can, each of any size."""

import gzip
import json
from collections.abc import Callable, Iterator
from itertools import count, cycle, islice, pairwise, product, repeat
from typing import Any

Maker = Callable[[int], bytes]

_MARKS = "\u0316\u0301"


def names() -> Iterator[str]:
    """All different, and none a known word."""
    return (
        "Жу" + "".join(parts) for parts in product(["ба", "ве", "ги", "до", "ку", "лы", "мю", "ня"], repeat=6)
    )


def near_misses() -> Iterator[str]:
    """Each is one slip from one of `names`."""
    return (name[:-3] + "щ" + name[-2:] for name in names())


def filled(pieces: Iterator[str], size: int, head: str = "", tail: str = "", encoded: bool = False) -> str:
    """So many letters, or bytes of UTF-8, with no piece cut."""
    measure: Callable[[str], int] = (lambda text: len(text.encode())) if encoded else len
    taken, room = [head], size - measure(head + tail)
    for piece in pieces:
        if (room := room - measure(piece)) < 0:
            break
        taken.append(piece)
    return "".join([*taken, tail])


TEXTS: dict[str, Callable[[int], str]] = {
    "one name again and again": lambda n: filled(repeat("Кира "), n),
    "distinct names": lambda n: filled((f"{name}, " for name in names()), n),
    "near-miss names": lambda n: filled((f"{name} " for name in near_misses()), n),
    "distinct things": lambda n: filled((f"2 {name.lower()} и " for name in names()), n, "Кира ", "нож"),
    "one long word": lambda n: filled(repeat("пере"), n),
    "combining marks": lambda n: filled(cycle(_MARKS), n, "а"),
    "nested brackets": lambda n: "(" * (n // 2 - 1) + "d6" + ")" * (n // 2 - 1),
    "dice": lambda n: filled(repeat("99d6!kh9+"), n, "", "1"),
    "numbers": lambda n: filled(repeat("1 "), n),
    "fields of a sheet": lambda n: filled((f"{name} 9/11, " for name in near_misses()), n, "Кира\n"),
    "signs": lambda n: filled(cycle('<&>"«:.!—\n'), n, "а"),
    "short lines": lambda n: filled((f"{name}: да\n" for name in names()), n),
}


def _adventure(pieces: Callable[[], Iterator[str]], head: str = "## Бар\n", tail: str = "") -> Maker:
    ending = f"{tail}\nДальше: Финал\n## Финал\nКонец:\n"
    return lambda n: filled(pieces(), n, f"Игра: Вестерн\n{head}", ending, encoded=True).encode()


def _scenes(line: Callable[[], str], lines: int, to: Callable[[int], str] = lambda n: f"С{n + 1}") -> Maker:
    """The hundred scenes that a file may have, or fewer, each with as many lines as the size allows."""

    def make(size: int) -> bytes:
        scenes = max(1, min(99, size // 400))
        parts = [
            filled(
                (line() for _ in range(lines)),
                size // scenes - 40,
                f"## С{n}\n",
                f"Дальше: {to(n)}\n",
                encoded=True,
            )
            for n in range(scenes)
        ]
        return f"Игра: Вестерн\n{''.join(parts)}## С{scenes}\nКонец:\n".encode()

    return make


def _each(pattern: str, source: Callable[[], Iterator[str]] = names) -> Callable[[], str]:
    endless = cycle(source())
    return lambda: pattern.format(next(endless))


_LOST_FIGHT = "## Яма\nБой: Зверь х30\nПобеда: Да.\nДальше: Финал\nПоражение: Нет.\nДальше: Яма\n## Бар\n"

ADVENTURES: dict[str, Maker] = {
    "combining marks": _adventure(lambda: cycle(_MARKS), "## Бар\nа"),
    "one long word": _adventure(lambda: repeat("пере"), "## Бар\nДобыча: "),
    "nested quotes and lists": _adventure(lambda: repeat("> - ")),
    "unclosed marks": _adventure(lambda: cycle(["[[", "*", "![", "_", "||", "<b>", "`", "~~"])),
    "unclosed folds": _adventure(lambda: repeat("<details> %")),
    "a wide table": _adventure(lambda: repeat("|а"), "## Бар\n|а|б|\n|-|-|\n"),
    "headings": _adventure(lambda: (f"### Тайна {name}\n" for name in names())),
    "secrets in a line": _adventure(lambda: repeat("Да. (Секрет ")),
    "near-miss keys": _scenes(_each("Прове{}: да\n"), 10**4),
    "a lost fight that leads back": _adventure(lambda: repeat("Тихо. "), _LOST_FIGHT),
    "chained stress": _scenes(_each("Стресс: {}\n", lambda: iter(["+1", "-1"])), 12),
    "distinct loot": _scenes(_each("Добыча: 2 {0}ов, {0}ка и {0}ец\n"), 10**4),
    "distinct people": _scenes(_each("Персонаж: {} — торговец. Тайна: коп\n"), 12),
    "broken links": _scenes(_each("### {0}\nДальше: {0}\n", near_misses), 10**4, lambda n: f"Сцена {n}"),
    "prose": _scenes(_each("{} входит в бар, и пианист замолкает.\n\n"), 10**4),
}


def _text(pieces: Callable[[], Iterator[str]], head: str = "## Бар\n") -> Maker:
    return lambda n: filled(pieces(), n, head, encoded=True).encode()


def _paragraphs(piece: str) -> Maker:
    """Each nearly as long as one may be."""
    return _text(lambda: cycle([*[piece] * (45_000 // len(piece)), "\n\n"]))


def _lines(pattern: str, every: int = 0, heading: str = "## {}\n") -> Maker:
    """With a new name at each {}, and a heading before every so many."""

    def pieces() -> Iterator[str]:
        endless = cycle(names())
        for n in count():
            yield heading.format(next(endless)) * bool(every and not n % every)
            yield pattern.format(*islice(endless, pattern.count("{}")))

    return _text(pieces)


# Each is sent as rules, as random tables and as notes.
TEXT_FILES: dict[str, Maker] = {
    "distinct words": _lines("{} {} {} {} {} {} {} {}.\n", 30),
    "one word everywhere": _lines("Бросок кубика, проверка и урон. " * 6 + "\n", 1),
    "long lists": _lines("- {} 2к6 [Бар] по таблице Бар (ложь)\n", 900),
    "namesakes": _lines("- {} " + "очень " * 200 + "\n", 3, "## Бар\n"),
    "wide tables": _lines(
        "|1" + "|{}" * 11 + "|\n", 400, "\n## {}\n|к6" + "|а" * 11 + "|\n" + "|-" * 12 + "|\n"
    ),
    "texts to read aloud": _lines("Читать вслух: {}.\n\n"),
    "footnotes": _lines("Да[^{}]^[нет]\n\n[^{}]: да\n\n"),
    "unclosed marks": _paragraphs("[[*![_||`~~<b>{{<%&a"),
    "brackets": _paragraphs("["),
    "tags": _paragraphs("<details><td>а"),
    "closed tags": _paragraphs("<details>а</details>"),
    "nested quotes and lists": _paragraphs("> - "),
    "unclosed boxes": _lines("::: {} ждёт\n\n"),
    "one long word": _paragraphs("пере"),
    "combining marks": _paragraphs(_MARKS),
}


def _decks(heading: str, lines: Callable[[], Iterator[str]]) -> Maker:
    return lambda n: filled(lines(), n, f"[{heading}]\n", encoded=True).encode()


DECKS: dict[str, Maker] = {
    "one entry again and again": _decks("skills", lambda: repeat("Взлом\n")),
    "distinct entries": _decks("skills", lambda: (f"{name}\n" for name in names())),
    "near-miss keywords": _decks("keywords", lambda: (f"{name}: {name}\n" for name in near_misses())),
    "one skill's keywords": _decks("keywords", lambda: cycle(["Взлом: ", *(f"{n}, " for n in names())])),
    "combining marks": _decks("skills", lambda: cycle(_MARKS)),
    "brackets": _decks("skills", lambda: repeat("[")),
}


def campaigns(export: bytes) -> dict[str, Maker]:
    """`export` ends with a narration. A size is that of the unpacked text."""
    file = json.loads(export)

    def journal(entry: Callable[[int], Any], packed: bool = True) -> Maker:
        def make(size: int) -> bytes:
            one = json.dumps(entry(0), ensure_ascii=False).encode()
            more = range(max(0, size - len(export)) // (len(one) + 2))
            entries = [*file["journal"], *map(entry, more)]
            whole = file | {"table": file["table"] | {"moves": len(entries)}, "journal": entries}
            text = json.dumps(whole, ensure_ascii=False).encode()
            return gzip.compress(text, 1) if packed else text

        return make

    def told(text: str) -> Any:
        last = file["journal"][-1]
        return last | {"events": [last["events"][0] | {"text": text}]}

    numbers = count()
    return {
        "narration of <": journal(lambda _: told("<" * 4000)),
        "combining marks": journal(lambda _: told("а" + _MARKS * 2000)),
        "short distinct moves": journal(lambda _: told(f"{next(numbers):08}")),
        "empty moves": journal(lambda _: file["journal"][-1] | {"events": []}),
        "nesting": lambda n: gzip.compress(b"[" * n, 1),
        "numbers": lambda n: gzip.compress(
            export.replace(b'"journal": [', b'"journal": [' + b"1," * (n // 2)), 1
        ),
    }


def _game(sections: Callable[[], Iterator[str]], fields: int = 60) -> Maker:
    """A sheet of as many fields as the size has room for, one sound roll, and then these."""

    def make(size: int) -> bytes:
        listed = islice(enumerate(names()), min(fields, 1 + size // 200))
        sheet = "".join(f"- {name}: {n % 9}\n" for n, name in listed)
        head = f"# Игра\n## Лист\n### Навыки\n{sheet}### Прочее\n{_roll('Ход', 'Поле к10 успехи от 7')}"
        return filled(sections(), size, head, encoded=True).encode()

    return make


def _roll(name: str, dice: str, outcomes: int = 3, effects: str = "") -> str:
    rows = "".join(
        f"| Исход {n} | {n}+ и единиц меньше {n} | да | {effects} |\n" for n in range(outcomes, 0, -1)
    )
    return (
        f"## Бросок: {name}\nКубики: {dice}\nПоле: Навыки, свои\n"
        + "".join(f"Вариант: Рывок {n}; +{n} кубик\n" for n in range(1, 7))
        + f"\n| Исход | Когда | Успех | Последствия |\n|-|-|-|-|\n{rows}| Провал | иначе | нет | |\n"
    )


def _at_its_limits() -> Iterator[str]:
    """Rolls whose odds take the longest, and thresholds that feed each other; then a long rulebook."""
    first = list(islice(names(), 21))
    yield "## Бой\nОчерёдность: 30к6\nАтака: Ход\n## Пороги\n| Когда | Последствия |\n|-|-|\n"
    for one, other in pairwise(first):
        yield f"| {one} растёт | {'; '.join([f'{other} +30к6'] * 5)} |\n"
    yield "## Слова\n"
    for name in islice(names(), 60):
        yield f"- {name}: {', '.join(f'{name}{end}' for end in ('ю', 'ть', 'ешь', 'ет', 'ем', 'л'))}\n"
    for n, name in enumerate(islice(near_misses(), 9)):
        dice = ("3 лучших из (Поле + 4) к12", "Поле к10! + 2к12", "Поле к20 + 3к20")[n % 3]
        yield _roll(name, dice, 6, f"{first[0]} +1")
    for name in cycle(names()):
        yield f"## {name}\n{f'{name} бросает кубик. ' * 20}\n"


GAMES: dict[str, Maker] = {
    "at its limits": _game(_at_its_limits),
    "near-miss headings": _game(lambda: (f"## Брасок{name[-3:]}: {name}\n" for name in cycle(names()))),
    "near-miss fields": _game(
        lambda: (_roll(n, f"1к6 + {n}", 29, f"{n} +1") for n in islice(near_misses(), 29))
    ),
    "long formulas": _game(
        lambda: (_roll(n, "(" * 140 + "1к6" + ")" * 140, 29) for n in islice(names(), 29))
    ),
    "long sheets": _game(
        lambda: (
            f"## Персонаж: {name}\n" + "".join(f"{one} 1, Вещь{one} а\n" for one in islice(near_misses(), 60))
            for name in cycle(names())
        )
    ),
    "long lines": _game(lambda: cycle(["## Персонаж: Кира\n", *["а " * 10_000 + "\n\n"] * 50])),
}
