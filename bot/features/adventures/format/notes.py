"""A GM's own notes as scenes. Not written for the bot, they are secret but for what says otherwise."""

import re
from collections.abc import Iterator, Sequence
from typing import NamedTuple

from bot.features.adventures.format.lines import Line
from bot.features.papers.labels import after_label, is_for_gm, is_label, parted
from bot.features.papers.sections import lines, pieces, title_of
from bot.language.markdown import Row, with_headings
from bot.language.markdown.outline import names_a_part
from bot.language.markdown.rows import is_read_aloud
from bot.language.words import words
from bot.ui import short
from rules.core import limits, refuse
from rules.core.limits import fold, look
from rules.core.script import CHOICES, SCENE_LENGTH, SCENES, Passage, Script, ScriptScene, Way

# A scene that a GM can take in on a phone, and the most that still fits with the signs of its source.
_SIZES = (1600, SCENE_LENGTH - 300)
# A text to read that comes after more notes than this waits for its own tap.
_BEFORE_THE_OPENING = 500
_INTRODUCTION, _FOR_A_CHOICE = 150, 110
_SIGNS = 3
_LABEL = re.compile(r"([^:.!?«\"“]{1,80}?)[)\]]?(?::|\s[-–—]\s|\.?$)\s*")
_SENTENCE = re.compile(r"(?<=[.!?]) ")
# In quotation marks with another sentence after it, or before an author's «// …».
_SPEECH = re.compile(r"[«\"“][^«»\"“”]*[»\"”][.!?]?(?= [A-ZА-ЯЁ])|.*?(?= //)")
# A whole sentence in brackets is its author's word to the reader.
_DIRECTION = re.compile(r"(?:^|(?<=[.!?…»\"”]) )[(\[]")
_ENDED = re.compile(r"[.!?…][»\"”)]?$")
_ALOUD = "> [!read-aloud]\n"


class _Piece(NamedTuple):
    text: str
    # Those that are read at one go share it. 0 is for the GM.
    reading: int = 0
    heading: Row | None = None
    links: tuple[str, ...] = ()


class _Draft(NamedTuple):
    title: str
    parent: str
    pieces: list[_Piece]


def are_notes(rows: Sequence[Row], read: Sequence[Line]) -> bool:
    """Unless it has the bot's own keys, and no sign that its plain text speaks to the GM."""
    # Anybody's notes may list enemies and loot.
    if not any(line.kind == "key" and line.key not in ("enemies", "loot") for line in read):
        return True
    plain = [line for line in read if line.kind == "text"]
    said = {line.number for line in plain}
    typed = set(re.findall(r"[^\W\d_]+", fold(" ".join(line.text for line in plain))))
    marked = any(row.quote == "aloud" or is_aloud_label(row.text) for row in rows)
    listed = sum(bool(row.bullet or row.cells) for row in rows if row.number in said)
    return bool(marked or listed >= _SIGNS or typed & words("words.adventure.of_notes"))


def has_quotes(rows: Sequence[Row]) -> bool:
    return any(row.quote == "quoted" for row in rows)


def read_notes(rows: Sequence[Row], name: str, *, quotes: bool = False) -> Script:
    """With `quotes`, a quote is a text to read aloud, as in a printed adventure."""
    title, rows = title_of(rows, name), with_headings(rows)
    found = list(_pieces(rows, title, quotes)) or refuse("file.empty")
    levels = sorted({piece.heading.level for piece in found if piece.heading})
    for size, deepest in ((_SIZES[0], levels[:2]), (_SIZES[1], levels[:1]), (_SIZES[1], [])):
        if len(drafts := _drafts(found, title, size, max(deepest, default=0))) <= SCENES:
            break
    else:
        refuse("adventure.many_scenes", limit=SCENES)
    cover = drafts[0].pieces
    has_cover = (
        len(drafts) > 1
        and drafts[0].title == title != drafts[1].title
        and not any(one.reading for one in cover)
    )
    secret = _text(cover) if has_cover and len(_text(cover)) <= limits.NOTE else ""
    drafts = drafts[bool(secret) :]
    titles = _titles(drafts)
    known = {look(one): one for one in titles}
    return Script(
        title, secret=secret, scenes=tuple(_scene(*pair, known) for pair in zip(titles, drafts, strict=True))
    )


def _label(text: str) -> str | None:
    """What follows «Зачитать игрокам:», if the text begins so."""
    label = _LABEL.match(text)
    if not (label and is_read_aloud(label[1])):
        return None
    return text[label.end() :] if ":" in label[0] or len(label[1].split()) <= 4 else None


def is_aloud_label(text: str) -> bool:
    return _label(text) is not None


def _goes_on(last: Row, row: Row) -> bool:
    """With no quote's sign, the next line may be the GM's own: a text file has no blank lines."""
    if last.italic:
        return row.italic
    return not _ENDED.search(last.text) or row.text.startswith(("—", "–", "«"))


def _marked(rows: Sequence[Row], title: str, quotes: bool) -> Iterator[tuple[Row, int]]:
    """Each row with the reading that it belongs to. A label covers a line, or a quote."""
    count, reading, awaited, secrets, hushed = 0, 0, False, 0, False
    last, announced = Row(0, ""), False
    for row in (row for row in rows if row.text):
        if row.inset:
            yield row, 0
            continue
        quoted = row.quote in ("quoted", "lazy", "aloud")
        same = row.block == last.block or (quoted and row.box == last.box and row.quote == last.quote)
        reading *= quoted or _goes_on(last, row)
        # A word processor's box is a table of one cell.
        row = row._replace(cells=()) if len(row.cells) == 1 else row
        # «When they enter, read or paraphrase the following to the table.»
        introduced = quoted and not last.quote and is_read_aloud(_SENTENCE.split(last.text)[-1][-200:])
        last, heading = row, row.level and not row.quote
        if heading and not 0 < secrets < row.level:
            typed = set(re.findall(r"\w+", fold(row.text)))
            # «Тайна старой мельницы» names the whole story.
            named = typed & words("words.secret") and not (quotes and row.text == title)
            secrets = row.level if named or is_for_gm(fold(row.text)) else 0
        if not same:
            reading, hushed = 0, announced
        rest = None if row.cells or hushed else _label(row.text)
        # A secret's label that stands alone covers the next paragraph or quote.
        announced = not heading and is_label(row.text)
        if rest is not None and not (rest and heading):
            awaited, reading = True, 0
            # «Если откроют сундук, прочтите вслух:» tells the GM when.
            said = row.text.removesuffix(rest).strip()
            if len(said.split()) > 3:
                yield row._replace(text=said, level=0), 0
            if not rest:
                continue
            row = row._replace(text=rest, bullet="")
        boxed = row.quote == "aloud" or (quoted and (quotes or introduced) and not secrets)
        if not (reading or hushed or heading or row.cells) and (
            boxed or (awaited and (quoted or not row.quote))
        ):
            reading = count = count + 1
        awaited = False
        public, hidden = parted(row.text, by_label=not reading)
        if rest and (speech := _SPEECH.match(public)):
            public, hidden = speech[0], ""
        if reading and (direction := _DIRECTION.search(public)):
            public, hidden = public[: direction.start()], ""
        if reading and hidden is not None:
            yield from [(row._replace(text=public), reading)] * bool(public)
            row, reading = row._replace(text=row.text[len(public) :].strip()), 0
        hushed = hushed or hidden is not None
        yield row, reading


def _pieces(rows: Sequence[Row], title: str, quotes: bool) -> Iterator[_Piece]:
    run: list[Row] = []
    current, first = 0, next((row for row in rows if row.level and row.text), None)
    for row, reading in (*_marked(rows, title, quotes), (Row(0, "", level=1), 0)):
        heading = row.level and not row.quote
        if run and (heading or reading != current):
            links = tuple(link for one in run for link in one.links)
            for line in lines(run):
                yield from (_Piece(text, current, None, links) for text in pieces(line, _SIZES[0] - 200))
                links = ()
            run = []
        if not heading:
            run.append(row)
            current = reading
        elif row.text and (row.text != title or row is not first):
            yield _Piece(f"\n\n▪️ {row.text[: limits.PHRASE]}", 0, row)


def _drafts(found: Sequence[_Piece], title: str, size: int, deepest: int) -> list[_Draft]:
    """A scene begins at a heading down to `deepest`, and wherever one grows too long."""
    drafts, above, used = [_Draft(title, "", [])], list[Row](), 0
    # The headings with a text of their own. «### Ундины» under a room's description is a part of the room.
    described: set[Row] = set()
    readings: set[int] = set()
    for piece in found:
        draft = drafts[-1]
        if heading := piece.heading:
            nested = bool(above) and above[-1].level < heading.level
            if nested and used > _INTRODUCTION and above[-1].text != title:
                described.add(above[-1])
            above = [one for one in above if one.level < heading.level]
            label = heading.text.endswith(":") or after_label(heading.text) is not None
            within = above and (label or above[-1] in described) and not names_a_part(heading.text)
            parent, above = above[-1].text if above else "", [*above, heading]
            if (heading.level <= deepest and not (within and draft.pieces)) or used > size * 0.6:
                # A heading with nothing under it but others is no scene.
                if not draft.pieces and (nested or (not drafts[1:] and draft.title == title)):
                    drafts.pop()
                drafts.append(_Draft(heading.text, parent, []))
                used, readings = 0, set()
                continue
        fresh = piece.reading not in (0, *readings)
        cost = len(piece.text) + 4 + _FOR_A_CHOICE * fresh
        if used + cost > size or len(readings) + fresh > CHOICES:
            # A subheading goes with its text.
            last = draft.pieces.pop().heading if draft.pieces[1:] and draft.pieces[-1].heading else None
            drafts.append(_Draft(last.text, draft.title, []) if last else draft._replace(pieces=[]))
            used, readings = 0, set()
        drafts[-1].pieces.append(piece)
        used, readings = used + cost, readings | {piece.reading} - {0}
    return drafts


def _titles(drafts: Sequence[_Draft]) -> list[str]:
    titles: list[str] = []
    for n, draft in enumerate(drafts):
        own = draft.title.rstrip(":") if look(draft.title) else str(n + 1)
        twin = any(look(one.title) == look(own) and one.parent != draft.parent for one in drafts)
        wanted = short(f"{short(draft.parent, 24)}: {own}" if twin and draft.parent else own, limits.NAME - 6)
        taken = set(map(look, titles))
        numbered = (f"{wanted} ({part})" for part in range(2, len(drafts) + 2))
        titles.append(next(one for one in (wanted, *numbered) if look(one) not in taken))
    return titles


def _text(found: Sequence[_Piece]) -> str:
    return "".join(piece.text for piece in found).strip()


def _scene(title: str, draft: _Draft, titles: dict[str, str]) -> ScriptScene:
    numbers = list(dict.fromkeys(piece.reading for piece in draft.pieces if piece.reading))
    readings = [_text([piece for piece in draft.pieces if piece.reading == number]) for number in numbers]
    before = draft.pieces[: next((n for n, piece in enumerate(draft.pieces) if piece.reading), 0)]
    # «Если откроют сундук:» makes it wait.
    opens = len(_text(before)) <= _BEFORE_THE_OPENING and not any(piece.heading for piece in before)
    opens &= not words("words.adventure.if") & set(re.findall(r"\w+", fold(_text(before[-1:]))))
    opening = readings.pop(0) if readings and opens else ""
    choices = tuple(Way(f"📣 {short(limits.tidy(text), 28)}", Passage(text)) for text in readings)
    # Each that waits leaves its button's words in its place.
    places = dict(zip(numbers[::-1], choices[::-1], strict=False))
    secret = "".join(
        f" [{places.pop(piece.reading).label}]"
        if piece.reading in places
        else piece.text * (not piece.reading)
        for piece in draft.pieces
    ).strip()
    source = [f"## {title}", _quoted(secret), opening and _ALOUD + _quoted(opening)]
    source += [f"### {way.label}\n{_ALOUD}{_quoted(way.passage.text)}" for way in choices]
    linked = (titles.get(look(link[:200])) for piece in draft.pieces for link in piece.links)
    return ScriptScene(
        title,
        Way(passage=Passage(opening)),
        choices,
        secret,
        source="\n\n".join(filter(None, source)),
        mentions=tuple(dict.fromkeys(one for one in linked if one and one != title))[:CHOICES],
        veiled=True,
    )


def _quoted(text: str) -> str:
    return text and "> " + text.replace("\n", "\n> ")
