"""What Western's scenarios share."""

import re


def mentioned(evening):
    """The users whom the group's newest message rings."""
    sent = [call for call in evening.telegram.writes(evening.group) if call.method == "sendMessage"]
    return set(map(int, re.findall(r"tg://user\?id=(\d+)", sent[-1].params["text"])))
