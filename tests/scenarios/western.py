"""What Western's scenarios share."""

import re

RULINGS = ("shots_wound", "fighters_fall", "shots_spend_damnit", "own_panic_tests")


async def as_first_released(evening):
    """The GM names wounds and falls, and panic tests are rolled at once."""
    for rule in RULINGS:
        await evening.gm.sets_house_rule(rule)


def mentioned(evening):
    """The users whom the group's newest message rings."""
    sent = [call for call in evening.telegram.writes(evening.group) if call.method == "sendMessage"]
    return set(map(int, re.findall(r"tg://user\?id=(\d+)", sent[-1].params["text"])))
