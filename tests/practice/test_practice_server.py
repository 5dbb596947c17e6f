import json
import tomllib

import pytest
from yarl import URL

from bot.errors import OperatorError
from bot.language.locales import LANGUAGES, LOCALES
from bot.practice import Telegram, practice_server
from bot.practice.saving import Folder

GM_IN_GROUP = {"person": "gm", "chat": "group"}


async def call(http, practice, method, **params):
    response = await http.post(f"{practice.api_url}/bot{practice.token}/{method}", json=params)
    return (await response.json())["result"]


async def group_messages(http, practice):
    state = await (await http.get(f"{practice.page_url}page/state")).json()
    return state["view"]["chats"]["group"]["messages"]


async def test_chats_files_and_waiting_updates_outlive_a_restart(tmp_path, http):
    async with practice_server(tmp_path, 0) as practice:
        await http.post(
            f"{practice.page_url}page/upload", params=GM_IN_GROUP | {"name": "a.html"}, data=b"<p>"
        )
        before = await group_messages(http, practice)
        [waiting] = await call(http, practice, "getUpdates")
    async with practice_server(tmp_path, 0) as practice:
        assert await group_messages(http, practice) == before
        await http.post(f"{practice.page_url}page/say", params=GM_IN_GROUP, data="/menu")
        old, new = await call(http, practice, "getUpdates")
        assert (old, new["update_id"]) == (waiting, waiting["update_id"] + 1)
        assert new["message"]["from"] == old["message"]["from"]
        file = await http.get(f"{practice.page_url}page/file/{before[0]['file']['id']}")
        assert (await file.read(), file.content_disposition.type) == (b"<p>", "attachment")


async def test_a_busy_port_is_named(tmp_path):
    async with practice_server(tmp_path / "first", 0) as practice:
        port = URL(practice.page_url).port
        with pytest.raises(OperatorError, match=f"Port {port} is in use"):
            async with practice_server(tmp_path / "second", port):
                pass


async def test_damaged_chats_are_reported_and_left_alone(tmp_path):
    index = tmp_path / "chats" / "chats.json"
    index.parent.mkdir()
    index.write_text("{")
    with pytest.raises(OperatorError, match="damaged"):
        async with practice_server(tmp_path, 0):
            pass
    assert index.read_text() == "{"


@pytest.mark.parametrize(
    ("headers", "params", "text", "status"),
    [
        ({"Host": "other.invalid"}, GM_IN_GROUP, "x", 403),
        ({"Origin": "http://other.invalid"}, GM_IN_GROUP, "x", 403),
        ({"Origin": "null"}, GM_IN_GROUP, "x", 403),
        ({}, {"person": "nobody", "chat": "group"}, "x", 400),
        ({}, GM_IN_GROUP, " ", 400),
        ({}, GM_IN_GROUP, "x" * 4097, 400),
    ],
    ids=["host", "origin", "null origin", "person", "blank", "long"],
)
async def test_a_foreign_or_bad_request_changes_nothing(tmp_path, http, headers, params, text, status):
    async with practice_server(tmp_path, 0) as practice:
        response = await http.post(f"{practice.page_url}page/say", params=params, data=text, headers=headers)
        assert (response.status, await group_messages(http, practice)) == (status, [])


def test_every_language_has_the_same_labels():
    files = [tomllib.loads((LOCALES / name / "practice.toml").read_text("utf-8")) for name in LANGUAGES]
    assert len({frozenset((table, key) for table in file for key in file[table]) for file in files}) == 1


def test_chats_saved_by_the_first_release_still_load(tmp_path):
    card = {"sender_id": 1000000001, "text": "Ход", "id": 1, "chat_id": -5, "from_bot": True}
    chat = {"id": -5, "type": "supergroup", "by_id": {"1": card}, "last_id": 1}
    saved = {"users": {}, "chats": {"-5": chat}, "files": {}, "commands": {}, "pending": {}}
    (tmp_path / "chats.json").write_text(json.dumps(saved))
    Folder(tmp_path, telegram := Telegram()).load()
    assert [message.text for message in telegram.chats[-5].seen_by(telegram.user("Аня"))] == ["Ход"]
