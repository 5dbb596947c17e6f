"""/check: who rolls, on what terms and at what stakes. Words that are nothing else are its purpose."""

from collections.abc import Callable

from bot.features.checks import stakes
from bot.features.checks.calling import call_terms, call_whom
from bot.features.checks.terms import own_check, skills
from bot.language import names
from bot.language.typed import Typed
from bot.play.request import Request
from bot.ui import AnyView, Flow, Next, per_game
from bot.ui.flow import Slot
from rules.core import Command, changed, limits, refuse
from rules.core.checks import Call
from rules.core.things import Stakes

flow = Flow()

# A player's words that are a deed, and no check's terms.
AS_DEED = Slot[Callable[[AnyView, str], Command | None]]()
# What the message that the GM has replied to adds to the call.
FROM_REPLY = Slot[Callable[[Request, Call], Call]]()


@per_game
def read_terms(view: AnyView, text: Typed) -> Call:
    """Takes the skill, the difficulty and whether it is hidden out of the text."""
    hidden, named = text.word("words.secretly"), text.named({name: key for key, name in skills(view).items()})
    return Call((), next(iter(named), ""), text.number(), hidden=hidden)


@per_game
def typed_by_player(view: AnyView, call: Call, text: Typed) -> Next:
    return own_check(view, text.rest)


@per_game
def asks_whom(view: AnyView) -> bool:
    """Whether a call that names nobody is asked about. Otherwise it is for everyone."""
    return False


@flow.command("check")
async def check_typed(req: Request, arguments: str) -> Next:
    view = req.view
    if not view.by_gm:
        view.my_character()
    limits.phrase(arguments, 2 * limits.PHRASE)
    rest, staked, outsiders = stakes.read_stakes(view, arguments)
    if not view.by_gm:
        if staked.against and names.opening(rest, view.named(view.state.characters)):
            refuse("gm_calls_contest")
        return next(filter(None, (read(view, arguments) for read in view.added(AS_DEED))), None) or _own(
            view, arguments
        )
    plain = staked == Stakes() and not outsiders
    text = Typed(arguments if plain else rest)
    who, everyone = text.people(view.nameable(), req.replied), text.word("words.everyone")
    call = read_terms(view, text)
    text.no_stranger(view.nameable())
    call = changed(call, characters=view.with_party(who) if everyone and who else who, purpose=text.rest)
    for complete in view.added(FROM_REPLY):
        call = complete(req, call)
    call = changed(
        call, characters=(*call.characters, *outsiders), stakes=staked, purpose=req.prose(call.purpose)
    )
    # Somebody who has no character may have been meant.
    unnamed = plain and not everyone and (not arguments or req.origin.replies_to_another or asks_whom(view))
    if not call.characters and (staked.against or unnamed):
        return call_whom(call)
    unsure = (call.hidden and not view.may(call)) or stakes.tells_a_secret(view, call)
    return call_terms(call) if unsure else call


def _own(view: AnyView, arguments: str) -> Next:
    text = Typed(arguments)
    who = text.people(view.nameable(), None)
    return typed_by_player(view, changed(read_terms(view, text), characters=who), text)
