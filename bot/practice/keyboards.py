"""The checks on `reply_markup`.

Telegram silently cuts an oversized keyboard; here it is refused, so that no test misses it.
"""

import re
from typing import Any

from bot.practice.model import Json
from bot.practice.refusal import malformed

MAX_IN_ROW = 8
MAX_BUTTONS = 100
MAX_DATA_BYTES = 64
MAX_KEYBOARD_BYTES = 6500  # of labels and data
MAX_COPY = 256
_ACTIONS = ("url", "callback_data", "switch_inline_query", "switch_inline_query_current_chat", "copy_text")
_URL = re.compile(r"(https?://[^\s/.]+\.[^\s/]+|tg://\w+)\S*")
_DEEP_LINK = re.compile(r"https?://t\.me/\w+\?start(?:group)?=(.*?)(?:&admin=.*)?")
_PAYLOAD = re.compile(r"[A-Za-z0-9_-]{0,64}")


def _check_button(button: Any) -> None:
    if not isinstance(button, dict) or not isinstance(button.get("text"), str):
        raise malformed("can't parse inline keyboard button: Can't find field \"text\"")
    if not button["text"].strip():
        raise malformed("BUTTON_TEXT_INVALID")
    if all(button.get(action) is None for action in _ACTIONS):
        raise malformed(
            "can't parse inline keyboard button: Text buttons are unallowed in the inline keyboard"
        )
    if button.get("style") not in (None, "primary", "success", "danger"):
        raise malformed("can't parse inline keyboard button: Invalid button style specified")
    data, url = button.get("callback_data"), button.get("url")
    if data is not None and not (isinstance(data, str) and 1 <= len(data.encode()) <= MAX_DATA_BYTES):
        raise malformed("BUTTON_DATA_INVALID")
    if (copy := button.get("copy_text")) is not None and not (
        isinstance(copy, dict) and 1 <= len(str(copy.get("text", ""))) <= MAX_COPY
    ):
        raise malformed("BUTTON_COPY_TEXT_INVALID")
    if url is not None:
        if not isinstance(url, str) or not _URL.fullmatch(url):
            raise malformed(f"inline keyboard button URL '{url}' is invalid: Wrong HTTP URL")
        if (link := _DEEP_LINK.fullmatch(url)) and not _PAYLOAD.fullmatch(link[1]):
            raise malformed("START_PARAM_INVALID")


def _weight(button: Json) -> int:
    carried = button.get("callback_data") or button.get("url") or button.get("copy_text", {}).get("text", "")
    return len(f"{button['text']}{carried}".encode())


def inline_keyboard(markup: Any) -> Json | None:
    if markup is None or markup == {}:
        return None
    if not isinstance(markup, dict):
        raise malformed("object expected as reply markup")
    if "inline_keyboard" not in markup:
        raise malformed("inline keyboard expected")
    rows = markup["inline_keyboard"]
    if not isinstance(rows, list) or not all(isinstance(row, list) for row in rows):
        raise malformed('field "inline_keyboard" of the InlineKeyboardMarkup must be an Array of Arrays')
    if any(len(row) > MAX_IN_ROW for row in rows) or sum(map(len, rows)) > MAX_BUTTONS:
        raise malformed("reply markup is too long")
    for row in rows:
        for button in row:
            _check_button(button)
    if sum(_weight(button) for row in rows for button in row) > MAX_KEYBOARD_BYTES:
        raise malformed("reply markup is too long")
    rows = [row for row in rows if row]
    asks = {"force_reply": True} if markup.get("force_reply") else {}
    return {"inline_keyboard": rows, **asks} if rows or asks else None


def reply_markup(markup: Any) -> Json | None:
    """What a new message may carry: an inline keyboard or a ForceReply."""
    if isinstance(markup, dict) and markup.get("force_reply") and "inline_keyboard" not in markup:
        return markup
    return inline_keyboard(markup)
