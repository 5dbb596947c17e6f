"""/save: a person's named rolls."""

from bot.features.dice.naming import readings
from bot.features.dice.rolling import roll_again
from bot.play.request import Request
from bot.storage.records import key_of
from bot.ui import AnyView, Button, Flow, Html, Next, Page, short
from bot.ui.texts import clip
from rules.core import limits, refuse
from rules.core.formula import FormulaError, amend

flow = Flow()
MOST_SAVED = 30


@flow.command("save", rare=True)
async def save_typed(req: Request, arguments: str) -> Next:
    if not arguments:
        return all_saved(await req.records.saved_rolls(req.person().id), False)
    user, meant, t = req.person().id, readings(arguments), req.t
    if len(meant) == 1:
        return await _save(*meant[0], req)
    asked = Page([t("saved.which")])
    for name, formula in meant:
        key = req.records.keep_formula(f"{name}\n{formula}")
        label = t.plain("saved.line", name=short(name, 20), formula=clip(formula, 16))
        asked += Page([t("saved.reading", name=name, formula=formula)], [Button(label, save_roll(user, key))])
    return asked.turning()


@flow.action
async def save_roll(req: Request, user: int, key: str) -> Next:
    """`key` stands for the name and the formula."""
    if user != req.origin.user:
        refuse("not_your_roll")
    name, _break, formula = (await req.records.formula(key) or "").partition("\n")
    return (await _save(name, formula or refuse("roll_forgotten"), req)).turning()


async def _save(name: str, formula: str, req: Request) -> Page:
    user, t = req.origin.user, req.t
    saved = await req.records.saved_rolls(user)
    same = [other for other in saved if limits.fold(other) == limits.fold(name)]
    if len(saved) >= MOST_SAVED and not same:
        refuse("too_many_saved", limit=MOST_SAVED)
    for other in same:
        req.records.forget_roll(user, other)
    req.records.save_roll(user, name, formula)
    replaced = [t("saved.replaced", formula=saved[other]) for other in same if saved[other] != formula]
    return Page([t("saved.done", name=name, formula=formula), *replaced])


@flow.action
async def saved_rolls(req: Request, hidden: bool = False) -> Next:
    return all_saved(await req.records.saved_rolls(req.person().id), hidden)


@flow.step
def all_saved(view: AnyView, saved: dict[str, str], hidden: bool) -> Page:
    if not saved:
        return Page([view.t("saved.none")])
    key = "button.saved_hidden" if hidden else "button.saved"
    offered = [
        view.to(key, roll_again(hidden, _text(name, saved[name])), name=short(name, 18)) for name in saved
    ]
    return Page(
        [
            view.t("saved.title", name=view.actor.name),
            view.t("saved.hidden") if hidden else None,
            *_lines(view, saved),
        ],
        offered,
        finish=view.to("button.forget_some", which_to_forget(saved, hidden)),
    )


@flow.step
def which_to_forget(view: AnyView, saved: dict[str, str], hidden: bool) -> Page:
    offered = [
        view.to("button.forget", forget_roll(_key(view.actor.id, name), hidden), name=short(name, 18))
        for name in saved
    ]
    return Page([view.t("saved.forget_which"), *_lines(view, saved)], offered)


@flow.action
async def forget_roll(req: Request, key: str, hidden: bool) -> Next:
    user = req.origin.user
    saved = await req.records.saved_rolls(user)
    name = next((name for name in saved if _key(user, name) == key), None) or refuse("not_your_roll")
    req.records.forget_roll(user, name)
    req.reply.toast(req.t.plain("saved.forgotten", name=name, formula=saved.pop(name)))
    return all_saved(saved, hidden)


def _lines(view: AnyView, saved: dict[str, str]) -> list[Html]:
    return [view.t("saved.line", name=name, formula=clip(formula, 60)) for name, formula in saved.items()]


def _text(name: str, formula: str) -> str:
    try:
        return amend(formula, name, "")
    except FormulaError:
        # It was saved when labels were not checked. A tap on it explains.
        return formula


def _key(user: int, name: str) -> str:
    return key_of(f"{user} {name}")
