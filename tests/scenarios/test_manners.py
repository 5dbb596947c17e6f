"""The chat's manners hold over random play of every game, up to six against ten."""

import json
import re
from collections import Counter
from itertools import cycle

import pytest

from bot.app import REGISTRY
from bot.storage import formats
from bot.ui import buttons, questions
from bot.ui.texts import texts
from bot.ui.view import View, group_view
from rules.core.engine import answering_for
from rules.core.events import TABLE
from rules.core.table import Actor
from tests.evening import is_board, is_panel
from tests.scenarios.random_player import RandomPlayer

STEPS = 240
NAMES = ("Аня <3", "<b>Бор", "О'Нил & Ко 🤠")
SWITCHES = {"eden": "naturals", "western": "two_d10"}
SKILLS = {"eden": "Драка", "western": "Сила"}
FROM_FILES = ("d100", "2d6", "pool", "d20", "free")
GM_ONLY = texts("ru").plain("refusal.gm_only", name="Марк")
BARE = (
    "/check",
    "/stress",
    "/fight",
    "/scene",
    "/panic",
    "/clock",
    "/npc",
    "/give",
    "/roll",
    "/rule",
    "/panel",
)


def check_quiet(step, group):
    """A move's card has no filler. The GM's menu is only their «Другое…»: on their turn, or under a deed."""
    if step.after.moves == step.before.moves or step.after.undone != step.before.undone:
        return
    for call in step.calls:
        markup, text = call.params.get("reply_markup") or "", call.params.get("text", "")
        keys = [key for row in _rows(markup) for key in row]
        data = [key.get("callback_data", "") for key in keys]
        if (
            call.method != "sendMessage"
            or call.chat_id != group.id
            or any(d.endswith(":close") for d in data)
        ):
            continue
        if re.match(r"🎬 [^\n]* · [^\n]+(\n|$)", text):
            continue
        assert not any("copy_text" in key for key in keys), text
        assert not any(re.search(r"\|(main_menu|undo_)", one) for one in data), text
        assert step.after.state.fight or not any(one.endswith("|gm_menu") for one in data), text
        assert not re.search(r"стресс (\d+) → \1, пик \1\b", text), text


def _rows(markup):
    return (markup if isinstance(markup, dict) else json.loads(markup or "{}")).get("inline_keyboard", [])


def check_message(message):
    most = 14 if is_panel(message) else 3 if is_board(message) else 4
    assert len(message.buttons) <= most, message.text
    assert [button.text for button in message.buttons] != ["Другое…"], message.text
    for button in message.buttons:
        assert re.search(r"[^\W\d_]{2}", button.text), f"no word in «{button.text}» under {message.text}"
    for text in (message.text, *(button.text for button in message.buttons)):
        assert not re.search(r"[0-9a-f]{16}|\d/\d|\b[a-z_]+\.[a-z_]+\.[a-z_]+\b", text), text


def check_mentions(step, group):
    """Whoever a new question waits for is rung, by a new message: an edit rings no phone."""

    def awaited(table):
        return set(questions.awaited_users(table, (p for p in table.state.prompts if p.to == TABLE)))

    sent = [c.params for c in step.calls if c.method == "sendMessage" and c.chat_id == group.id]
    public = "".join(params["text"] for params in sent if "ephemeral_message_parameters" not in params)
    new = {user for _, user in awaited(step.after) - awaited(step.before)}
    game = REGISTRY.games[step.after.game]
    turns = [bool(t.state.fight) and (game.fights.turn(t.state),) for t in (step.before, step.after)]
    if turns[1] and turns[1] != turns[0] and not step.after.state.prompts:
        new |= set(answering_for(step.after, game.fights.to_act(step.after.state)))
    for user in new:
        assert f"tg://user?id={user}" in public, public
    return len(new)


def terms_have_changed(step, history):
    """By the table as it really was when the card was drawn, and by the odds on today's card."""
    tapped = buttons.unpack(step.button.data)
    if tapped.mode != "c" or tapped.stamp not in history or step.message.chat_id > 0:
        return False
    payload, actor = (
        REGISTRY.decode(step.before.game, tapped.payload),
        Actor(step.person.id, step.person.name),
    )
    then, now = (
        View(REGISTRY, t, texts("ru"), actor).promise(payload) for t in (history[tapped.stamp], step.before)
    )
    view = group_view(REGISTRY, step.before)
    pages = [questions.page_of(view, prompts) for prompts in questions.topics(view).values()]
    pages += [questions.turn_card(view)] if view.in_fight else []
    today = [b.label for page in pages for b in page.buttons if b.payload == payload]
    odds = [re.findall(r"\d+%", label) for label in (step.button.text, *today)]
    other_odds = all(odds) and odds[0] != odds[-1] and not isinstance(payload, buttons.Step)
    return other_odds or (None not in (then, now) and then != now)


async def next_step(e, player, number, game, enemies):
    """The GM keeps things going, and now and then changes the terms under a card that waits."""
    state, hero = (await e.table()).state, player.chance.choice(player.players)
    if number % 60 == 30 and not state.fight:
        return await player.types(e.gm, f"/fight Бандит х{enemies}")
    if number % 20 == 17:
        return await player.types(e.gm, BARE[number // 20 % len(BARE)])
    if number % 20 == 5:
        return await player.types(e.gm, f"/stress {hero.name} 2")
    if number % 20 == 10:
        return await player.types(e.gm, f"/check {hero.name} {SKILLS.get(game, 'Ловкость')}")
    if number % 20 == 11 and (card := e.last()).buttons and card.buttons[0].data:
        if game in SWITCHES:
            await e.gm.sets_house_rule(SWITCHES[game])
        else:
            await e.gm.says(f"/set всем Ловкость {1 + number // 20 % 3}")
        return await player.taps(e.gm, card, card.buttons[0])
    return await player.step()


SIZES = [(2, 2, "on"), (3, 4, "ignored"), (6, 10, "on")]


@pytest.mark.parametrize(
    ("game", "heroes", "enemies", "surface"),
    [
        *((game, *size) for game in SWITCHES for size in SIZES),
        *((game, *size) for game, size in zip(FROM_FILES, cycle(SIZES))),
    ],
)
async def test_random_play_keeps_the_manners(evening, game, heroes, enemies, surface):
    e, seen = evening, Counter()
    e.telegram.ephemeral = surface
    players = [e.kira, e.boris, e.vera, *map(e.person, NAMES)][:heroes]
    await e.open(game, *players)
    if game == "free":
        await e.gm.says("/set всем Ловкость 2")
        await e.gm.presses("custom.button.pick_dice")
        await e.gm.picks("к20")
    for player in players:
        await e.whisper(player, "/start")
    player, history = RandomPlayer(e, players, seed=heroes), {}
    for number in range(STEPS):
        step = await next_step(e, player, number, game, enemies)
        history[step.before.moves], history[step.after.moves] = step.before, step.after
        for chat in (e.group, e.private(step.person)):
            for message in chat.seen_by(step.person)[-4:]:
                if message.from_bot and not message.file:
                    check_message(message)
        check_message(e.board())
        check_quiet(step, e.group)
        seen["mentions"] += check_mentions(step, e.group)
        seen["moves"] += step.after.moves - step.before.moves
        assert formats.load(REGISTRY.games[step.after.game], "table", formats.dump(step.after)) == step.after
        if step.button and step.toast == GM_ONLY and not is_panel(step.message):
            assert step.button.text.startswith("🎩"), step.message.text
        if step.button and terms_have_changed(step, history):
            assert step.after == step.before, (step.message.text, step.button.text)
            seen["stale"] += 1
    assert seen["moves"] > STEPS / 10
    assert seen["mentions"] > 5 and seen["stale"], seen
