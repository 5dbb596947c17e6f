"""A table's own rulebooks: searching them, their pages and their contents."""

import asyncio
import threading
from collections.abc import Sequence
from typing import NamedTuple

from bot.features.lookup.search.book import BookIndex, Hit
from bot.play.request import Request
from bot.storage.papers import Recent
from bot.ui import AnyView, Button, Flow, Html, Next, Page, Step, short
from bot.ui.texts import escape
from rules.core import GM, refuse
from rules.core.limits import look
from rules.core.papers import Section
from rules.core.things import Paper

flow = Flow()

# By a book's checksum, so tables with one book share its index. The room is in characters of their text.
INDEXES = Recent[BookIndex](32, 10 * 2**20)
# One is made at a time: inline mode asks again at every letter.
_making = threading.Lock()
_LONGEST_LIST, _MOST_PARTS = 36, 40
_NEIGHBOURS = 2
Titles = list[tuple[int, str]]


class Passage(NamedTuple):
    paper: Paper
    section: Section
    hit: Hit

    @property
    def step(self) -> Step:
        return open_book(self.paper.id, self.hit.section, self.hit.page)


def books(view: AnyView) -> list[Paper]:
    return (
        [paper for paper in view.story.papers.all if paper.sections or paper.secrets]
        if view.table_if_any
        else []
    )


async def search_books(req: Request, query: str, most: int) -> list[Passage]:
    """Scores of different books do not compare, so the books take turns, the surest first."""
    found: list[tuple[int, Passage]] = []
    for paper in books(req.view):
        contents = await req.tables.papers.get(req.view.table.id, paper.key)
        sections, whole = await _sections(req, paper), (*contents.sections, *contents.secrets)
        hits = await asyncio.to_thread(_search, paper.key, whole, query, 2 * most)
        found += enumerate(
            Passage(paper, whole[hit.section], hit) for hit in hits if hit.section < len(sections)
        )
    found.sort(key=lambda pair: (pair[0], not pair[1].hit.titled, -pair[1].hit.explains))
    return [passage for _, passage in found[:most]]


async def first_sections(req: Request, most: int) -> list[Passage]:
    listed = [(paper, (await _sections(req, paper))[:most]) for paper in books(req.view)]
    return [
        Passage(paper, one, Hit(0, n, 0, 0, False)) for paper, all in listed for n, one in enumerate(all)
    ][:most]


def _search(key: str, sections: Sequence[Section], query: str, most: int) -> list[Hit]:
    if not (index := INDEXES.get(key)):
        with _making:
            size = sum(len(page) for section in sections for page in section.pages)
            index = INDEXES.get(key) or INDEXES.put(key, BookIndex(sections), size)
    return index.search(query, most)


async def _sections(req: Request, paper: Paper) -> tuple[Section, ...]:
    """The GM's own come last, and only in their private chat. An inline result may be sent anywhere."""
    contents = await req.tables.papers.get(req.view.table.id, paper.key)
    at_desk = req.view.reader == GM and "inline_query" not in req.update
    return (*contents.sections, *contents.secrets[: paper.secrets * at_desk])


def page_text(view: AnyView, paper: Paper, index: int, section: Section, page: int) -> Html:
    number = f" · {page + 1}/{len(section.pages)}" if len(section.pages) > 1 else ""
    number += " 🔒" * (index >= paper.sections)
    path = " › ".join((paper.title, *section.path[-2:]))
    return Html(
        f"{view.t('book.head', title=section.title, page=number, path=path)}\n{escape(section.pages[page])}"
    )


def read_on(view: AnyView, paper: int, number: int, page: int, pages: int) -> Button | None:
    if pages == 1:
        return None
    label = "button.book_on" if page + 1 < pages else "button.book_start"
    return view.to(label, open_book(paper, number, (page + 1) % pages))


@flow.action
async def open_book(req: Request, paper: int, number: int, page: int = 0) -> Next:
    view = req.view
    book = view.story.papers.get(paper)
    sections = await _sections(req, book)
    if not (0 <= number < len(sections) and 0 <= page < len(sections[number].pages)):
        refuse("settled")
    text, pages = page_text(view, book, number, sections[number], page), len(sections[number].pages)
    following = [(n, one.title) for n, one in enumerate(sections[number + 1 :][:_NEIGHBOURS], number + 1)]
    step = book_page(paper, number, page, pages, text, following)
    return step.run(view).turning() if req.reply.on_shared_page else step


@flow.step
def book_page(
    view: AnyView, paper: int, number: int, page: int, pages: int, text: str, following: Titles
) -> Page:
    if number >= view.story.papers.get(paper).sections:
        view.gm_secret()
    links = [view.button(short(title, 30), open_book(paper, n)) for n, title in following]
    contents = view.to("button.contents", book_contents(paper))
    return Page([Html(text)], [read_on(view, paper, number, page, pages), *links, contents])


@flow.action
async def show_section(req: Request, title: str) -> Next:
    """The first whose heading is this, or begins so. The game's own file comes first."""
    for paper in sorted(books(req.view), key=lambda paper: paper.kind != "game"):
        sections = await _sections(req, paper)
        titles = [look(one.title) for one in sections]
        begun = [n for n, one in enumerate(titles) if one.startswith(look(title))]
        below = [
            n for n, one in enumerate(sections) if one.path and look(one.path[-1]).startswith(look(title))
        ]
        if begun or below:
            return open_book(paper.id, min(begun, key=lambda n: len(titles[n])) if begun else below[0])
    refuse("no_paper")


@flow.action
async def book_contents(req: Request, paper: int, start: int = 0, end: int = 0) -> Next:
    """A long book's are in parts."""
    book = req.view.story.papers.get(paper)
    sections = (await _sections(req, book))[: book.sections]
    if end or len(sections) <= _LONGEST_LIST // 3:
        listed = list(enumerate(sections))[start : end or None][
            : 2 * len(sections) // _MOST_PARTS + _LONGEST_LIST
        ]
        return book_part(paper, [(n, one.title) for n, one in listed])
    return book_parts(paper, _parts(sections))


def _parts(sections: Sequence[Section]) -> Titles:
    """Where each begins: at a chapter, or in a long chapter every so many sections."""
    least, found = len(sections) // _MOST_PARTS, Titles()
    chapters = [(*section.path, section.title)[0] for section in sections]
    if len(set(chapters)) > _MOST_PARTS:
        least = max(least, _LONGEST_LIST // 3)
    for n, section in enumerate(sections):
        size = n - found[-1][0] if found else 0
        if not found or (chapters[n] != chapters[n - 1] and size >= least):
            found.append((n, chapters[n] + "…" * (least >= _LONGEST_LIST // 3)))
        elif size >= max(least, _LONGEST_LIST):
            found.append((n, f"{short(chapters[n], 16)}: {section.title}…"))
    return found


@flow.step
def book_parts(view: AnyView, paper: int, parts: Titles) -> Page:
    book = view.story.papers.get(paper)
    ends = [*(start for start, _ in parts[1:]), book.sections]
    offered = [
        view.button(
            short(title, 36), book_contents(paper, start, end) if end > start + 1 else open_book(paper, start)
        )
        for (start, title), end in zip(parts, ends, strict=True)
    ]
    return Page([view.t("book.contents", title=book.title)], offered)


@flow.step
def book_part(view: AnyView, paper: int, titles: Titles) -> Page:
    offered = [view.button(short(title, 36), open_book(paper, n)) for n, title in titles]
    return Page([view.t("book.contents", title=view.story.papers.get(paper).title)], offered)


def to_books(view: AnyView) -> list[Button]:
    return [view.to("button.book", book_contents(one.id), title=short(one.title, 30)) for one in books(view)]
