"""/hero: who a hero is, their past, their goal and their portrait."""

import re
from typing import get_args

from bot.features.pasting.copying import PASTED
from bot.features.sheets.sheets import SHEET, owns
from bot.features.story.files import attached, send_file, send_to_table
from bot.language.typed import Typed
from bot.language.words import words
from bot.play.request import AFTERMATH, Request
from bot.play.telling import SHEET_EDIT
from bot.ui import AnyView, Flow, Html, Next, Page, Step, joined, said
from bot.ui.texts import clip, length
from rules.core import Command, by_id, limits, refuse
from rules.core.engine import Outcome
from rules.core.limits import fold
from rules.core.story.lives import Facet, HeroTold, PortraitSet, SetPortrait, TellOfHero
from rules.core.table import SheetEntry
from rules.core.things import File, Life

flow = Flow()

_LABELLED = re.compile(r"\W{0,3}(\w+(?: \w+)?)(?: ?:| [-–—]) *(.*)")
_FOLDED_FROM = 160
_LONGEST_ECHO = 120
_ADVENTURES_SHOWN = 3


@flow.command("hero")
async def hero_typed(req: Request, arguments: str) -> Next:
    """«Цель: …», a line a facet. With a picture, that is the portrait. A name before it all says whose."""
    view, (first, _, more) = req.view, arguments.partition("\n")
    head = Typed(first[: limits.NOTE])
    named = head.leading(view.nameable()) if head.rest else None
    mine = view.table.character_of(view.actor.id)
    if named and (view.by_gm or not head.rest or _facet_of(head.rest) or (mine and mine.id == named)):
        arguments = f"{head.rest}{first[limits.NOTE :]}\n{more}".strip()
    else:
        named = None
    if not (character := named or (view.by_gm and req.replied) or (mine and mine.id)):
        return (
            whose_life()
            if view.by_gm and not arguments
            else refuse("whose_hero" if view.by_gm else "join_first")
        )
    portrait, told = attached(req.message), _facets(arguments)
    changes: list[Command] = [
        TellOfHero(character, facet, req.prose(text)) for facet, text in told.items() if facet
    ]
    if portrait:
        changes.append(SetPortrait(character, portrait))
    if (unlabelled := told.get(None, "")) and fold(unlabelled) not in words("words.life.portrait"):
        if changes:
            refuse("hero_usage", piece=unlabelled[:40])
        return which_facet(character, limits.note(req.prose(unlabelled)))
    return view.those_that_apply(changes) if changes else life_of(character)


def _facets(text: str) -> dict[Facet | None, str]:
    """A line with no label goes on with the one above it. Words before any label stand under None."""
    found: dict[Facet | None, list[str]] = {}
    facet: Facet | None = None
    for line in text.splitlines():
        if labelled := _facet_of(line):
            facet, line = labelled
        found.setdefault(facet, []).append(line)
    told = {facet: "\n".join(lines).strip() for facet, lines in found.items()}
    return told if all(text or not facet for facet, text in told.items()) else refuse("empty_text")


def _facet_of(line: str) -> tuple[Facet, str] | None:
    match = _LABELLED.fullmatch(line.strip())
    return (facet, match[2]) if match and (facet := _labelled(match[1])) else None


def _labelled(label: str) -> Facet | None:
    return next((one for one in get_args(Facet) if fold(label) in words(f"words.life.{one}")), None)


@flow.adds(PASTED)
def from_paper(view: AnyView, character: int, entry: SheetEntry) -> Command | None:
    facet = _labelled(entry.name) if entry.value is None and entry.text else None
    return TellOfHero(character, facet, entry.text) if facet else None


@flow.gm_step
def whose_life(view: AnyView) -> Page:
    heroes = [one for one in view.state.characters if one.presence != "gone"] or refuse("nobody")
    return Page(
        [view.t("life.whose")], [view.button(view.name(one.name, 18), life_of(one.id)) for one in heroes]
    )


@flow.step
def my_life(view: AnyView) -> Step:
    mine = view.table.character_of(view.actor.id)
    return whose_life() if view.by_gm and not mine else life_of(view.my_character().id)


@flow.step
def which_facet(view: AnyView, character: int, text: str) -> Page:
    """«Цель найти сестру» begins with its own label."""
    label, _, rest = text.partition(" ")
    offered = [
        view.do(
            f"button.life.{one}",
            TellOfHero(character, one, rest if rest and _labelled(label) == one else text),
        )
        for one in get_args(Facet)
    ]
    return Page([view.t("life.which", who=view.peek.own(character).who, text=text)], offered)


@flow.step
def life_of(view: AnyView, character: int) -> Page:
    hero, life = view.peek.character(character), view.story.lives.of(character)
    see = view.to("button.see_portrait", show_portrait(character)) if life.portrait else None
    page = Page(
        [view.t("life.title", who=hero.who), *(life_lines(view, life) or [view.t("life.empty")])], [see]
    )
    if owns(view, hero):
        page.buttons += [view.to(f"button.life.{one}", ask_facet(character, one)) for one in get_args(Facet)]
        page.buttons.append(view.to("button.new_portrait", ask_portrait(character)))
    return page


@flow.step
def ask_facet(view: AnyView, character: int, facet: Facet) -> Page:
    hero, now = view.peek.own(character), getattr(view.story.lives.of(character), facet)
    lines = [view.t(f"ask.life.{facet}", who=hero.who), view.t("life.now", text=now) if now else None]
    return Page(lines, [view.do("button.life_erase", TellOfHero(character, facet), "back")], asks=True)


@flow.answer(ask_facet)
async def take_facet(req: Request, text: str, character: int, facet: Facet) -> Next:
    return req.onward(
        TellOfHero(character, facet, limits.filled(req.prose(text).strip())), life_of(character)
    )


@flow.step
def ask_portrait(view: AnyView, character: int) -> Page:
    erase = view.do("button.life_erase", SetPortrait(character), "back")
    return Page([view.t("ask.portrait", who=view.peek.own(character).who)], [erase], asks=True)


@flow.answer(ask_portrait, wordless=True)
async def take_portrait(req: Request, text: str, character: int) -> Next:
    return req.onward(
        SetPortrait(character, attached(req.message) or refuse("picture_needed")), life_of(character)
    )


@flow.action
async def show_portrait(req: Request, character: int) -> None:
    portrait: File = req.view.story.lives.of(character).portrait or refuse("settled")
    send_file(req.view, req.reply, req.origin.place, portrait)


def life_lines(view: AnyView, life: Life) -> list[Html]:
    long, behind = length(life.past) > _FOLDED_FROM, life.adventures[-_ADVENTURES_SHOWN:]
    lived = [view.t("life.adventure", title=one.title, ending=one.ending) for one in behind]
    lines = [
        view.t("life.line", text=life.line) if life.line else None,
        view.t("life.goal", text=life.goal) if life.goal else None,
        view.t("life.long_past" if long else "life.past", text=life.past) if life.past else None,
        view.t("life.adventures", list=lived) if lived else None,
    ]
    return list(filter(None, lines))


@flow.adds(SHEET, -10)
def on_sheet(view: AnyView, character: int) -> Page:
    return Page(life_lines(view, view.story.lives.of(character)))


@flow.adds(SHEET, 70)
def under_sheet(view: AnyView, character: int) -> Page:
    if not (hero := by_id(view.state.characters, character)):
        return Page()
    see = (
        view.to("button.see_portrait", show_portrait(character))
        if view.story.lives.of(character).portrait
        else None
    )
    return Page([], [see, view.to("button.life", life_of(character)) if owns(view, hero) else None])


@flow.line
def told(view: AnyView, event: HeroTold) -> Html:
    was = view.t("life.was", text=clip(event.was, _LONGEST_ECHO)) if event.was else None
    return joined([said(view, event, event.facet if event.text else ""), was], "\n")


@flow.adds(AFTERMATH, 55)
async def aftermath(req: Request, outcome: Outcome) -> None:
    """The table has seen a picture that was sent in its sight."""
    for event in outcome.events if req.actor.behind_screen or req.origin.ephemeral_id else ():
        if isinstance(event, PortraitSet) and event.file:
            send_to_table(req, event.file)


flow.variant(PortraitSet, lambda event: "" if event.file else "none")
flow.events(HeroTold, PortraitSet, role="record")
flow.add(SHEET_EDIT, True, key=HeroTold)
