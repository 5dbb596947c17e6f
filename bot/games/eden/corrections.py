"""What the GM can correct on a sheet beside its numbers: scars, and an enemy's name."""

from bot.features.sheets.fields import around_fields, value_text
from bot.games.eden.words import EdenView
from bot.play.request import Request
from bot.ui import Flow, Html, Next, Page, short
from rules.eden import sheets
from rules.eden.combat import find_enemy
from rules.eden.state import Enemy, Hero

flow = Flow()


@flow.overrides(value_text)
def named_value(view: EdenView, key: str, number: int) -> Html | None:
    if key == "wound":
        return view.t(f"eden.level.{number}")
    if key == "difficulty":
        return Html(f"{number}+") if number else view.t("eden.as_scene")
    return view.t("eden.by_skills") if number < 0 and key != "bonus" else None


@flow.overrides(around_fields)
def to_scars(view: EdenView, sheet: Hero | Enemy, group: str) -> Page:
    return Page([], [view.to("eden.button.scars", edit_scars(sheet.id))] if isinstance(sheet, Hero) else [])


@flow.gm_step
def edit_scars(view: EdenView, character: int) -> Page:
    hero = view.peek.character(character)
    held = hero.traumas + hero.ptsd
    offered = [
        view.do(
            "eden.button.remove_scar",
            sheets.RemoveScar(character, n, len(held)),
            "stay",
            name=short(view.text_of(card), 24),
        )
        for n, card in enumerate(held)
    ]
    give = view.do("eden.button.give_trauma", sheets.GiveTrauma(character))
    return Page([view.t("eden.scars.title", who=hero.who)], offered, finish=give)


@flow.gm_step
def rename_enemy(view: EdenView, enemy: int) -> Page:
    return Page([view.t("ask.name", who=find_enemy(view.peek, enemy).who)], asks=True)


@flow.answer(rename_enemy)
async def take_name(req: Request, text: str, enemy: int) -> Next:
    return sheets.RenameEnemy(enemy, text)
