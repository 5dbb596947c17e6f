"""/language: of the table, or of a chat that has none."""

from functools import partial

from bot.language.locales import LANGUAGES
from bot.language.typed import Typed
from bot.play.request import Request
from bot.ui import AnyView, Button, Flow, Html, Next, Page, said
from bot.ui.texts import texts
from rules.core import house, refuse
from rules.core.house import LanguageSet

flow = Flow()


@flow.command("language", rare=True)
async def language_typed(req: Request, arguments: str) -> Next:
    names, of_table = {code: texts(code).plain("language.name") for code in LANGUAGES}, _at_the_table(req)
    if named := Typed(arguments).named({word: code for code in names for word in (code, names[code])}):
        return set_language(named[0], of_table)
    offered = [Button(name, set_language(code, of_table)) for code, name in names.items()]
    return Page([req.t("language.table" if of_table else "language.chat")], offered).turning()


@flow.action
async def set_language(req: Request, language: str, of_table: bool) -> Next:
    """Of the table, or else of a private chat or a group that has no table yet."""
    if language not in LANGUAGES:
        refuse("settled")
    if of_table or _at_the_table(req):
        req.reply.drop_shared_page()
        return partial(house.set_language, language=language)
    req.records.set_language(req.origin.place.chat, language)
    return Page([texts(language)("language.chosen")]).turning()


@flow.line
def language_set(view: AnyView, event: LanguageSet) -> Html:
    return said(view, event, language=texts(event.language)("language.name"))


def _at_the_table(req: Request) -> bool:
    """An adventure with no GM stays in the language that it was begun in."""
    return bool(req.table and not req.table.narrated) and not req.actor.behind_screen
