import gzip
import json
from pathlib import Path

import pytest

from bot.app import REGISTRY
from bot.features.files import packing
from bot.features.files.campaign import MOST_MOVES, read_campaign, write_campaign
from rules.core.data import changed
from rules.core.events import GM
from rules.core.formula import Pool, Result
from rules.core.refusal import Refused
from rules.core.rolls import Rolled
from rules.core.table import Entry

RELEASED = Path(__file__).parents[2] / "stored/format-1"
FILE = (RELEASED / "eden.campaign.json").read_bytes()


async def refusal(data):
    with pytest.raises(Refused) as caught:
        read_campaign(REGISTRY, data)
    return caught.value.refusal


def with_value(*path, value):
    node = whole = json.loads(FILE)
    for step in path[:-1]:
        node = node[step]
    node[path[-1]] = value
    return json.dumps(whole, indent=2).encode()


@pytest.mark.parametrize("game", ["eden", "western"])
async def test_a_released_file_opens_in_each_encoding_and_packed(game):
    data = (RELEASED / f"{game}.campaign.json").read_bytes()
    campaign = read_campaign(REGISTRY, data)
    assert len(campaign.journal.loose) == len(json.loads(data)["journal"])
    for saved in (data.decode().encode("utf-16"), gzip.compress(data)):
        again = read_campaign(REGISTRY, saved)
        assert (again.table, again.journal.loose) == (campaign.table, campaign.journal.loose)


@pytest.mark.parametrize(
    ("path", "place"),
    [
        (("table", "state", "characters", 0), "$.table.state.characters[0].stres"),
        (("table",), "$.table.stres"),
        (("journal", 2, "events", 0), "$.journal[2].events[0].stres"),
    ],
)
async def test_a_misspelt_field_is_refused_with_its_line(path, place):
    data = with_value(*path, "stres", value=7)
    line = next(n for n, text in enumerate(data.splitlines(), 1) if b'"stres"' in text)
    refused = await refusal(data)
    assert (refused.reason, refused.details) == ("file.unknown_field", {"place": place, "line": line})


@pytest.mark.parametrize(
    ("path", "value"),
    [(("title",), "я" * 5000), (("state", "real_dice"), [1] * 1001), (("secrets_from",), 2**60)],
    ids=["text", "list", "number"],
)
async def test_any_value_has_a_limit(path, value):
    assert (await refusal(with_value("table", *path, value=value))).details == {
        "place": ".".join(["$.table", *path])
    }


HOSTILE = {
    "an unclosed string of quotes": (lambda: b'"' + b'\\"' * 40_000, "bad_json"),
    "line ends": (lambda: b"\n" * 2**20, "bad_json"),
    "nesting": (lambda: b'{"a":' * 100_000, "too_deep"),
    "a bomb": (lambda: gzip.compress(bytes(101 * 2**20), 1), "unpacks_too_large"),
    "a cut archive": (lambda: gzip.compress(FILE)[:-20], "bad_archive"),
    "a bad byte": (lambda: FILE.replace("Кира".encode(), b"\xff", 1), "not_text"),
    "empty moves": (lambda: with_value("journal", value=[{}] * (MOST_MOVES + 1)), "too_many_moves"),
    "a huge table": (lambda: with_value("table", "title", value="a" * 2**21), "inconsistent"),
}


@pytest.mark.parametrize(("make", "reason"), HOSTILE.values(), ids=HOSTILE)
async def test_a_hostile_file_is_refused(make, reason):
    assert (await refusal(make())).reason == f"file.{reason}"


async def test_a_campaign_past_telegrams_limit_is_packed_and_read_back():
    table = changed((read_campaign(REGISTRY, FILE)).table, moves=5300)
    result = Result("1d6", (Pool(6, (4,)),), 4)
    entry = Entry(1, (Rolled(GM, "Кира", "я" * 2000, (result,)),))

    file = write_campaign(table, enumerate([entry] * table.moves))
    assert len(file) < packing.LARGEST_FILE < len(gzip.decompress(file))
    campaign = read_campaign(REGISTRY, file)
    assert (campaign.table, len(campaign.journal.pages)) == (table, 53)


def test_what_could_not_be_imported_is_not_exported():
    with pytest.raises(Refused, match="too_large_to_export"):
        packing.pack([bytes(packing.LARGEST_UNPACKED + 1)])
