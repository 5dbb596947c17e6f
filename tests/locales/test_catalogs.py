"""Every language has every message, the code uses each, and the code holds no text of its own."""

import ast
import re
import tomllib
from functools import cache
from pathlib import Path
from string import Formatter
from typing import get_args

import pytest
from babel.messages.pofile import read_po

from bot.app import REGISTRY
from bot.language.locales import DEFAULT_LANGUAGE, LANGUAGES, LOCALES
from bot.practice.markup import parse_html
from bot.ui.texts import stock_decks, texts
from rules.core.events import Event
from rules.core.formula import Reason
from rules.core.mechanics import kinds
from rules.eden import deals
from rules.eden import prompts as eden_prompts
from rules.eden import sheets as eden_sheets
from rules.eden import state as eden_state
from rules.eden.fights import Ending
from rules.western import dice, harm, prompts, sheets, situations, state, stress

ROOT = LOCALES.parent
GAMES = REGISTRY.games
FOLDERS = (
    "rules",
    "bot/games",
    "bot/features",
    "bot/middlewares",
    "bot/play",
    "bot/ui",
    "bot/language",
    "bot/delivery",
)
CHAT_CODE = [path for folder in FOLDERS for path in (ROOT / folder).rglob("*.py")]
LISTED = [name for name, command in REGISTRY.commands.items() if command.listed != "nowhere"]
EVENT_KEYS = {
    f"event.{'core' if kind in kinds(Event) else key}.{kind.__name__}"
    for key, game in GAMES.items()
    for kind in kinds(Event, game)
} - {"event.eden.FreezeCalled"}
# A game may word a common event in its own way.
REWORDED = {f"event.{game}.{kind.__name__}" for game in GAMES for kind in kinds(Event)}
# Calls whose first text argument is a message's key.
TAKES_A_KEY = {"t", "plain", "label", "to", "do", "say", "words", "word", "spellings"}
# The values that complete a family of messages.
FAMILIES = {
    "refusal.formula": get_args(Reason),
    "command": LISTED,
    "alias": LISTED,
    **dict.fromkeys(("game", "words.game", "newgame.about", "foes_example"), GAMES),
    **{f"house.{key}": game.start.house.__struct_fields__ for key, game in GAMES.items()},
    **{f"deck.{key}": game.decks for key, game in GAMES.items()},
    "eden.archetype": eden_sheets.ARCHETYPES,
    "eden.attempt": get_args(eden_state.Purpose),
    "eden.deal": get_args(deals.Kind),
    "eden.ending": get_args(Ending),
    "eden.given": get_args(eden_prompts.Verdict),
    "eden.value": GAMES["eden"].fields.all,
    "eden.threshold": [threshold.name for threshold in GAMES["eden"].stress.thresholds],
    "eden.verdict": get_args(eden_prompts.Verdict),
    **dict.fromkeys(("eden.level", "eden.wound", "eden.severity"), range(len(eden_state.Wound))),
    "western.area": get_args(dice.Deed),
    "western.behaviour": get_args(state.Behaviour),
    "western.cause": get_args(stress.Cause),
    "western.effect": [kind for part in get_args(state.EffectKind) for kind in get_args(part)],
    "western.exemption": get_args(situations.Exemption),
    "western.harm": harm.HARMS,
    "western.item": get_args(prompts.Item),
    "western.opening": ("plain", *GAMES["western"].fights.openings),
    "western.situation": get_args(prompts.Situation),
    "western.stakes": get_args(prompts.Situation),
    "western.value": sheets.VALUES,
    "western.why": get_args(dice.Why),
    "words.western": sheets.ABILITIES,
}


@cache
def catalog(language):
    messages = {}
    for path in (LOCALES / language).glob("*.po"):
        with path.open("rb") as file:
            po = read_po(file, abort_invalid=True)
        for message in filter(lambda message: message.id, po):
            key = message.id[0] if message.pluralizable else message.id
            assert key not in messages
            messages[key] = message.string if message.pluralizable else (message.string,)
            assert len(messages[key]) == (po.num_plurals if message.pluralizable else 1)
    return messages


KEYS = set(catalog(DEFAULT_LANGUAGE))


def placeholders(form):
    return {(name, how) for _, name, how, _ in Formatter().parse(form) if name}


@cache
def tree(path):
    return ast.parse(path.read_text(encoding="utf-8"))


def called(node):
    return getattr(node.func, "attr", None) or getattr(node.func, "id", None)


def constants(node):
    """A text, or both arms of a choice between texts."""
    if isinstance(node, ast.IfExp):
        return constants(node.body) + constants(node.orelse)
    return [node.value] if isinstance(node, ast.Constant) and isinstance(node.value, str) else []


def nodes(kind):
    return [node for path in CHAT_CODE for node in ast.walk(tree(path)) if isinstance(node, kind)]


@pytest.mark.parametrize("language", LANGUAGES)
def test_a_language_has_the_same_messages_with_the_same_placeholders(language):
    assert set(catalog(language)) == KEYS
    for key, forms in catalog(language).items():
        expected = placeholders(catalog(DEFAULT_LANGUAGE)[key][0])
        assert all(form and placeholders(form) == expected for form in forms), key


@pytest.mark.parametrize("language", LANGUAGES)
def test_every_message_is_valid_html(language):
    assert all(parse_html(form)[0] for forms in catalog(language).values() for form in forms)


def test_every_message_that_the_code_names_exists():
    named = set()
    for call in filter(lambda call: call.args, nodes(ast.Call)):
        if called(call) in ("refuse", "Refusal", "done"):
            named |= {f"refusal.{reason}" for reason in constants(call.args[0])}
        elif called(call) in TAKES_A_KEY:
            named |= set(constants(call.args[0]))
    named |= {f"{prefix}.{value}" for prefix, values in FAMILIES.items() for value in values}
    assert len(named) > 700
    assert named - KEYS == set()


def test_every_placeholder_that_picks_a_message_has_some_to_pick_from():
    for key, forms in catalog(DEFAULT_LANGUAGE).items():
        for _, how in placeholders(forms[0]):
            assert how in ("", "+") or how[1:] in KEYS or sum(k.startswith(f"{how}.") for k in KEYS) > 1, key


def test_every_event_has_a_message_or_its_own_code():
    drawn_in_code = {
        "event.core.Sealed",
        "event.core.Unsealed",
        "event.core.Rolled",
        "event.eden.Checked",
        "event.eden.CheckedInSecret",
    }
    told = {".".join(key.split(".")[:3]) for key in KEYS if key.startswith("event.")}
    assert (told - REWORDED) | drawn_in_code == EVENT_KEYS


def test_every_message_is_used():
    literals = {node.value for node in nodes(ast.Constant) if isinstance(node.value, str)}
    words = literals | {
        word for path in CHAT_CODE for word in re.findall(r"\w+", path.read_text(encoding="utf-8"))
    }
    patterns = [
        "".join(re.escape(p.value) if isinstance(p, ast.Constant) else r"(\w+)" for p in node.values)
        for node in nodes(ast.JoinedStr)
        if isinstance(node.values[0], ast.Constant) and re.match(r"[a-z_]+\.", node.values[0].value)
    ]
    picks = {how for forms in catalog(DEFAULT_LANGUAGE).values() for _, how in placeholders(forms[0])}
    patterns += [rf"{re.escape(how)}\.(\w+)" for how in picks] + [
        re.escape(how[1:]) for how in picks if "#" in how
    ]
    patterns += [rf"refusal\.{pattern}" for pattern in patterns]
    patterns += [rf"{key}(?:\.(\w+))?" for key in EVENT_KEYS | REWORDED]
    completed = {f"{prefix}.{value}" for prefix, values in FAMILIES.items() for value in values}
    compiled = [re.compile(pattern) for pattern in patterns]

    def known(part):
        return not part or part.isdigit() or part in words or set(part.split("_")) <= words

    def used(key):
        # What completes a computed key must be a number, or a word that the code knows.
        matches = filter(None, (pattern.fullmatch(key) for pattern in compiled))
        computed = any(all(map(known, match.groups())) for match in matches)
        return key in literals or key in completed or key.removeprefix("refusal.") in literals or computed

    assert [key for key in sorted(KEYS) if not used(key)] == []
    assert not used("button.unheardof") and not used("eden.level.unheardof")


def prose(path):
    """Texts in the code, less docstrings and what only an operator or a programmer reads."""
    unseen = set()
    for node in ast.walk(tree(path)):
        logged = isinstance(node, ast.Call) and getattr(getattr(node.func, "value", None), "id", "") == "log"
        if (
            logged
            or isinstance(node, ast.Raise)
            or (isinstance(node, ast.Expr) and isinstance(node.value, ast.Constant))
        ):
            unseen |= set(ast.walk(node))
    found = (node for node in ast.walk(tree(path)) if isinstance(node, ast.Constant) and node not in unseen)
    return [node.value for node in found if isinstance(node.value, str)]


# Their words, such as «с помехой», are read as the notation of dice and never shown.
NOTATION = {ROOT / f"rules/core/formula/{name}.py" for name in ("advantage", "labels", "modifiers")}


@pytest.mark.parametrize(
    "path", sorted(set(CHAT_CODE) - NOTATION), ids=lambda path: str(Path(path).relative_to(ROOT))
)
def test_the_code_holds_no_text_for_players(path):
    # к, д and х are the syntax of dice, and delivery matches Telegram's English descriptions.
    sentence = (
        r"[а-яё]{4}"
        if "delivery" in path.parts
        else r"[а-яё]{4}|[a-z]{2,} [a-z]{2,} |(?-i:^[A-Z][a-z]+ [a-z])"
    )
    assert [text for text in prose(path) if re.search(sentence, text, re.IGNORECASE)] == []


@pytest.mark.parametrize("language", LANGUAGES)
@pytest.mark.parametrize("game", GAMES)
def test_the_random_tables_are_whole_and_never_repeat(game, language):
    decks = stock_decks(language, game)
    assert {deck: len(cards) for deck, cards in decks.items()} == dict(GAMES[game].decks)
    cards = [card for deck in decks.values() for card in deck]
    assert len(set(cards)) == len(cards)


@pytest.mark.parametrize("language", LANGUAGES)
def test_a_language_has_every_file(language):
    def files(language):
        return {path.relative_to(LOCALES / language) for path in (LOCALES / language).rglob("*.*")}

    def page_labels(language):
        return tomllib.loads((LOCALES / language / "practice.toml").read_text(encoding="utf-8")).keys()

    assert files(language) == files(DEFAULT_LANGUAGE)
    assert page_labels(language) == page_labels(DEFAULT_LANGUAGE)


@pytest.mark.parametrize(("count", "text"), [(1, "1 ход"), (3, "3 хода"), (11, "11 ходов"), (21, "21 ход")])
def test_russian_plurals(count, text):
    assert texts("ru")("western.turns", n=count) == text
