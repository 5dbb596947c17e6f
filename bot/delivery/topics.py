"""Which of a forum's topics a message is in."""

from typing import Any


def topic_of(message: dict[str, Any]) -> int:
    """0 outside a forum, where an ephemeral message in a reply thread may claim to be in a topic.

    In a forum, an ephemeral message may name its topic only in what it replies to, or not at all.
    """
    if not message.get("chat", {}).get("is_forum"):
        return 0
    parent = message.get("reply_to_message", {}) if "ephemeral_message_id" in message else {}
    named = (one.get("message_thread_id", 0) for one in (message, parent) if one.get("is_topic_message"))
    return int(next(named, 0))
