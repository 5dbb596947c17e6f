"""An adventure or a GM's notes, sent in private: to lead at one's table, or to play alone."""

import asyncio

from bot.features.adventures.format.reading import Faulty
from bot.features.adventures.format.telling_apart import Manner, Reading, likeness, read_file
from bot.features.adventures.leading import SCRIPT, replaces, whole_script
from bot.features.adventures.resuming import own_table
from bot.features.adventures.starting import at_stake, begin
from bot.features.adventures.words import slip_lines
from bot.features.files.kinds import FILE_KIND, FileKind, Sent, send_sample, text_of
from bot.features.files.sorting import something_else
from bot.features.papers.keeping import keep
from bot.features.papers.lots import tables_of
from bot.language.markdown import rows_of
from bot.play.request import Request
from bot.ui import AnyView, Flow, Html, Next, Offered, Page, joined, short
from bot.ui.texts import escape, strip
from rules.core import AnyMove, Frozen, refuse
from rules.core.adventure.faults import links
from rules.core.adventure.writing import load_script
from rules.core.papers import Contents, RandomTable, put_paper
from rules.core.script import Script

flow = Flow()

_LONGEST_SECRETS = 2000
_MOST_TITLES = 15


class Summary(Frozen):
    """Of a file that can be led."""

    manner: Manner
    others: tuple[Manner, ...]
    game: str
    title: str
    scenes: int
    tables: int
    # The game that playing it here would put an end to.
    displaces: str
    # Worded: what was left out or taken for prose, and why it needs a GM, if it does.
    notes: tuple[str, ...]
    obstacles: tuple[str, ...]
    # Nothing, if they have gone in a file of their own.
    secrets: str
    # Of notes: their first scenes, and how many texts there are to read aloud.
    titles: tuple[str, ...]
    readings: int


@flow.action
async def preview_adventure(req: Request, sent: Sent, manner: Manner | None = None) -> Next:
    if not req.origin.in_private:
        refuse("adventure.in_private")
    view, t = req.view, req.t
    try:
        (read, manner, others), tables = await _read(req, sent, manner)
    except Faulty as faulty:
        return faults_found(sent, tuple(slip_lines(t, faulty.slips)))
    script, alone = read.script, manner == "script" and not read.obstacles
    # A GM is shown each scene's secrets before opening it.
    secrets = _secrets(script) if alone else ""
    if len(secrets) > _LONGEST_SECRETS:
        caption = Page([t("adventure.secrets_file")])
        req.reply.document(req.origin.place, "uchast-secrets.txt", f"\ufeff{secrets}\n".encode(), caption)
        secrets = ""
    obstacles = slip_lines(t, read.obstacles)
    if obstacles and not any(scene.ending or any(links(scene)) for scene in script.scenes):
        obstacles = [t("adventure.no_links")]
    summary = Summary(
        manner=manner,
        others=others,
        game=read.game,
        title=script.title,
        scenes=len(script.scenes),
        tables=sum(not table.column for table in tables) * _leads(view, read.game),
        displaces=at_stake(await own_table(req), read.game) if alone else "",
        notes=tuple(map(strip, slip_lines(t, read.notes))),
        obstacles=tuple(map(strip, obstacles)),
        secrets=secrets,
        titles=tuple(short(scene.title, 40) for scene in script.scenes[:_MOST_TITLES]),
        readings=sum(bool(passage.text) for scene in script.scenes for passage in scene.passages),
    )
    return what_for(sent, summary)


async def _take(req: Request, sent: Sent) -> Next:
    return preview_adventure(sent)


flow.add(FILE_KIND, FileKind("adventure", likeness, _take), 10)


@flow.step
def faults_found(view: AnyView, sent: Sent, faults: tuple[str, ...]) -> Page:
    as_notes = view.to("button.manner.notes", preview_adventure(sent, "notes")) if _leads(view, "") else None
    lines = [view.t("adventure.faults"), *map(Html, faults), as_notes and view.t("adventure.or_as_notes")]
    return Page([line or None for line in lines], [as_notes, something_else(view, sent)])


@flow.step
def what_for(view: AnyView, sent: Sent, found: Summary) -> Page:
    leads = _leads(view, found.game)
    page = Page([*_about(view, found), *map(escape, found.notes)])
    page.lines += [view.t("paper.also_tables", n=found.tables)] * bool(found.tables)
    page.lines += [view.t("adventure.secrets", text=found.secrets)] * bool(found.secrets)
    if leads:
        lead = view.to("button.lead_it", use_adventure(sent, found.manner, False))
        page += Page([replaces(view)], [lead])
    else:
        page.lines.append(
            view.t("adventure.no_table_for", game=found.game) if found.game else view.t("paper.no_table")
        )
    if found.obstacles:
        key = "adventure.only_led" if leads else "adventure.needs_gm"
        page.lines.append(view.t(key, text="\n".join(found.obstacles)))
    elif found.manner == "script":
        displaces = view.t("adventure.displaces", title=found.displaces) if found.displaces else None
        page += Page([displaces], [view.to("button.play_alone", use_adventure(sent, found.manner, True))])
    others = [view.to(f"button.manner.{one}", preview_adventure(sent, one)) for one in found.others if leads]
    page += Page([], [*others, something_else(view, sent)])
    return page


def _about(view: AnyView, found: Summary) -> list[Html]:
    if found.manner == "script":
        sound = view.t("adventure.sound", title=found.title, game=found.game, n=found.scenes)
        return [sound, *[view.t("adventure.plain_aloud")] * bool(found.others)]
    titles = joined([*found.titles, "…" * (found.scenes > _MOST_TITLES)], "\n")
    return [
        view.t("notes.found", title=found.title, n=found.scenes, titles=titles),
        view.t("notes.aloud", n=found.readings) if found.readings else view.t("notes.silent"),
    ]


def _secrets(script: Script) -> str:
    found = [(script.title, script.secret)]
    for scene in script.scenes:
        found += [(scene.title, scene.secret), *((one.name, one.secret) for one in scene.happenings())]
    return "\n\n".join(f"{title}: {secret}" for title, secret in found if secret)


@flow.action
async def use_adventure(req: Request, sent: Sent, manner: Manner, alone: bool) -> Next:
    if not (req.panel.in_hand and req.origin.in_private):
        refuse("settled")
    try:
        (read, _, _), tables = await _read(req, sent, manner)
    except Faulty:
        return preview_adventure(sent, manner)
    if alone and manner == "script" and not read.obstacles:
        await begin(read, req.language, req)
        return None
    req.view.peek.gm_only()
    paper = await keep(req, "tables", read.script.title, Contents(tables=tables)) if tables else None

    def load(move: AnyMove) -> None:
        load_script(read.script, move)
        if paper:
            put_paper(move, paper)

    return req.onward(load, whole_script())


def _leads(view: AnyView, game: str) -> bool:
    return (
        bool(view.table_if_any) and view.by_gm and not view.table.narrated and game in ("", view.table.game)
    )


async def _read(req: Request, sent: Sent, manner: Manner | None) -> tuple[Reading, tuple[RandomTable, ...]]:
    view, text = req.view, await text_of(req, sent)

    def read() -> tuple[Reading, tuple[RandomTable, ...]]:
        found = read_file(text, view.registry, view.t.language, view, sent.name, manner)
        return found, tables_of(rows_of(text), found.adventure.script.title, rolled_only=True)

    return await asyncio.to_thread(read)


@flow.action
async def send_sample_notes(req: Request) -> None:
    send_sample(req, "notes")


@flow.adds(SCRIPT, 50)
def sample(view: AnyView) -> Offered:
    if not (view.table.script and view.table.script.title):
        yield view.to("button.sample_file", send_sample_notes())
