"""From a player's words to the moves that they may name. What no game or adventure takes is a check."""

from bot.features.declarations.aims import against_a_foe
from bot.features.declarations.deeds import MEANINGS, PROPOSALS, Choice, Deed, Meaning, Proposal
from bot.features.declarations.fitting import fitting_skills, themes
from bot.features.declarations.suggester import deed_clauses, gist_of, shared_words
from bot.ui import AnyView, Flow
from rules.core import refuse
from rules.core.checks import Check
from rules.core.limits import unstyled
from rules.core.story.declarations import DeclareDeed

flow = Flow()
_AN_ANSWER = 3


def deed_in(view: AnyView, character: int, text: str, *, asked: bool) -> DeclareDeed | None:
    """None if all is only told. Unless `asked`, a remark on somebody's deed names no move."""
    clauses = deed_clauses(text, view.peek.character(character).name)
    deeds = [(clause, read(view, character, clause, clause != text)) for clause in clauses]
    meant = [(clause, deed, meaning_of(view, deed)) for clause, deed in deeds]
    if not (meant and meant[0][2]):
        return None
    # Of a post's deeds, one that the rules have a move for comes before a plain check.
    clause, deed, _ = next((one for one in meant if _names_a_move(view, *one[1:])), meant[0])
    named = (deed.gist.theme or deed.skills.by_keyword) and (deed.gist.own or deed.excerpt)
    # A word or two under a question are likely its answer: «принимаю», «во второго дрона».
    answers = len(deed.gist.sentence) <= _AN_ANSWER and (
        (deed.gist.leaning and view.prompts) or against_a_foe(view, deed)
    )
    wanted = asked or named or answers or view.table.narrated
    return DeclareDeed(character, clause, deed.excerpt) if wanted else None


def _names_a_move(view: AnyView, deed: Deed, meaning: Meaning | None) -> bool:
    if not (meaning and meaning.choices and deed.gist.theme) or meaning.choices[0].kind == "act":
        return False
    return not meaning.line and any(propose(view, deed, meaning.choices[0]).ways)


def read(view: AnyView, character: int, text: str, excerpt: bool) -> Deed:
    plain = unstyled(text)
    return Deed(character, plain, gist_of(plain), fitting_skills(view, plain), excerpt)


def meaning_of(view: AnyView, deed: Deed) -> Meaning | None:
    meaning = next(filter(None, (reader(view, deed) for reader in view.added(MEANINGS))), None)
    if meaning and meaning.sure and (deed.excerpt or not deed.gist.own):
        return Meaning(meaning.choices[:1])
    return meaning


def propose(view: AnyView, deed: Deed, choice: Choice) -> Proposal:
    proposals = (proposer(view, deed, choice) for proposer in view.added(PROPOSALS))
    return next(filter(None, proposals), None) or refuse("declaration_gone")


def called_checks(view: AnyView, character: int) -> list[Check]:
    return [view.peek.prompt(option.about, Check) for option in view.options(character, "called")]


@flow.adds(MEANINGS, 20)
def as_called_check(view: AnyView, deed: Deed) -> Meaning | None:
    """An open question comes first, if the words plainly answer it."""
    for check in called_checks(view, deed.character):
        wanted = fitting_skills(view, check.purpose)
        if deed.gist.theme == "testing" or (deed.gist.theme and deed.skill in wanted.choices[: wanted.sure]):
            return Meaning([Choice("called", check.id, deed.skill)], sure=True)
    return None


@flow.adds(MEANINGS, 90)
def as_other_answer(view: AnyView, deed: Deed) -> Meaning | None:
    """A check of nerve must not pass for the game's own test of it, such as one for panic."""
    asked = any(deed.character in one.awaited and not isinstance(one, Check) for one in view.prompts)
    braves = (deed.gist.theme or deed.gist.leaning) in ("nerve", "endurance", "recovering", "testing")
    return Meaning(line=view.t("declared.answer_first")) if asked and braves else None


@flow.adds(MEANINGS, 100)
def as_check(view: AnyView, deed: Deed) -> Meaning | None:
    risky = (deed.gist.theme or deed.gist.leaning) in themes(view) or deed.skills.by_keyword
    own = [Choice("act", 0, skill) for skill in deed.skills.choices[:3] if risky]
    if not (checks := called_checks(view, deed.character)):
        return Meaning(own, deed.skills.sure) if own else None
    check = max(
        reversed(checks), key=lambda one: (shared_words(deed.text, one.purpose), one.skill == deed.skill)
    )
    called = Choice("called", check.id, deed.skill if risky else check.skill)
    if not own:
        return None if deed.gist.is_idle else Meaning([called])
    if deed.skill == check.skill or not (check.purpose or check.skill):
        return Meaning([called], deed.skills.sure)
    both = [called, own[0]] if shared_words(deed.text, check.purpose) else [own[0], called]
    return Meaning(both, line=view.t("declared.or_called"))
