"""Reading «Имя: кто это. Тайна: что знает мастер»."""

import re

from aiogram.types import Message

from bot.features.story.files import attached
from bot.language.words import words
from bot.ui import AnyView
from bot.ui.prose import Prose
from rules.core import changed, limits, refuse
from rules.core.story.people import RecordPerson

_AFTER_THE_NAME = re.compile(r":|\n|\s[-–—]\s")
# A word before a colon or a dash, or the first of a sentence or of brackets.
_LABEL = r"(?<!\w)(\w+)(?: №?\d+)?(?= ?:|\s[-–—]|[–—\])])|(?:(?<=[.!;(\n])|(?<=[.!;(\n] ))(\w+)(?=\s)"
_SPOILER = re.compile(r" ?(?:\|\||~~)(.+?)(?:\|\||~~|\Z)", re.DOTALL)
LOCKS = ("🔒", "🔐", "🤫")


def describes(typed: str) -> bool:
    return bool(_AFTER_THE_NAME.search(typed))


def read_person(view: AnyView, message: Message, typed: str, prose: Prose) -> RecordPerson:
    view.peek.gm_only()
    typed, secret = without_secret(typed)
    secret = secret and prose(secret)
    text, entities = message.text or message.caption or "", message.entities or message.caption_entities
    quoted = [one.extract_from(text).strip() for one in entities or () if one.type.endswith("blockquote")]
    # Behind the screen, what is under a spoiler or in a quote is the secret.
    for hidden in (*prose.hidden(), *quoted) if view.actor.behind_screen else ():
        if hidden and hidden in typed:
            typed = typed.replace(hidden, "", 1)
            shown = re.sub("(?m)^> ", "", prose(hidden).replace(limits.SPOILER, ""))
            secret = " ".join(filter(None, (secret, shown)))
    if secret and not view.actor.behind_screen:
        refuse("said_in_public")
    name, *rest = _AFTER_THE_NAME.split(typed, maxsplit=1)
    faction = faction_named(name)
    name, line = (faction or limits.tidy(name)).strip(" ,;"), "".join(rest).strip(" ,;\n") or None
    if not name:
        refuse("npc_usage")
    record = RecordPerson(
        name, line and prose(line), secret, faction=bool(faction) or None, hidden=view.actor.behind_screen
    )
    return with_picture(record, message)


def faction_named(name: str) -> str:
    """«Синдикат», from «фракция Синдикат» or «Синдикат (фракция)»."""
    parts = name.split()
    others = [word for word in parts if limits.fold(word).strip("(),") not in words("words.faction")]
    marked = others == parts[1:] or (others == parts[:-1] and parts[-1].startswith("("))
    return " ".join(others) if marked else ""


def with_picture(record: RecordPerson, message: Message) -> RecordPerson:
    file = attached(message)
    if file and file.name:
        refuse("picture_needed")
    return changed(record, picture=file.id, veiled=file.veiled) if file else record


def without_secret(typed: str) -> tuple[str, str | None]:
    """In doubt the words are the secret: the GM sees that at once, while a leak cannot be taken back."""
    for_gm, locks = "|".join(map(re.escape, words("words.adventure.for_gm"))), "".join(LOCKS)
    secrets, typed = _SPOILER.findall(typed), _SPOILER.sub("", typed)
    for label in re.finditer(
        rf"(?!(?<!\w)(?:{for_gm}))(?:{_LABEL})|((?<!\w)(?:{for_gm})(?!\w)|[{locks}](?! ?\w+ ?[:—])|\n ?>)",
        typed,
        re.IGNORECASE,
    ):
        if label[3] or limits.fold(label[1] or label[2]) in words("words.secret"):
            secrets.append(unbracketed(typed[label.end() :].lstrip(" :-–—])").replace("\n>", "\n")))
            typed = typed[: label.start()].rstrip(f" ([{locks}")
            break
    return typed, limits.note(" ".join(secrets)) if secrets else None


def unbracketed(secret: str) -> str:
    """Without the bracket that was opened before its label."""
    for opening, closing in ("()", "[]"):
        if secret.count(closing) > secret.count(opening):
            before, _, after = secret.rpartition(closing)
            secret = before + (after if after.strip(". ") else "")
    return secret
