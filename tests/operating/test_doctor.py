import pytest
from aiohttp import ClientSession

from bot.operations.doctor import examine
from bot.practice import Telegram
from bot.settings import Settings
from tests.operating.helpers import TOKEN, closed_port, own_redis

DURABLE = ("--appendonly", "yes", "--appendfsync", "always")


@pytest.fixture
async def telegram():
    async with Telegram(TOKEN) as telegram:
        yield telegram


@pytest.fixture
def complaints(telegram, tmp_path):
    async def complaints(**changes):
        good = {"bot_token": TOKEN, "telegram_api_url": telegram.url, "data_dir": tmp_path / "data"}
        findings = [finding async for finding in examine(Settings(**good | changes))]
        assert TOKEN not in str(findings)
        assert "hunter2" not in str(findings)
        return {finding.subject: finding.level for finding in findings if finding.level != "ok"}

    return complaints


async def test_a_sound_set_up_passes_and_a_running_bot_is_not_disturbed(complaints, telegram):
    assert await complaints() == {}
    assert {call.method for call in telegram.calls} == {"getMe", "getWebhookInfo"}


@pytest.mark.parametrize("token", [None, "1:hunter2"])
async def test_a_missing_or_wrong_token_fails(complaints, token):
    assert await complaints(bot_token=token) == {"Token": "FAIL"}


async def test_what_cannot_be_reached_is_named(complaints, telegram):
    with closed_port() as port:
        assert await complaints(telegram_api_url=f"http://127.0.0.1:{port}") == {"Telegram": "FAIL"}
        assert await complaints(telegram_proxy=f"socks5://me:hunter2@127.0.0.1:{port}") == {"Proxy": "FAIL"}
        assert await complaints(redis_url=f"redis://:hunter2@127.0.0.1:{port}") == {"Redis": "FAIL"}
    telegram.outage(True)
    assert await complaints() == {"Telegram": "FAIL"}


async def test_a_webhook_conflicts_with_polling_and_with_another_address(complaints, telegram):
    hook = f"{telegram.url}/hunter2"
    async with ClientSession() as http:
        await http.post(f"{telegram.url}/bot{TOKEN}/setWebhook", json={"url": hook})
    assert await complaints() == {"Webhook": "FAIL"}
    assert await complaints(webhook_url=f"{telegram.url}/other") == {"Webhook": "warn"}
    assert await complaints(webhook_url=hook) == {}


@pytest.mark.parametrize(
    ("options", "expected"),
    [
        (DURABLE, {}),
        ((), {"Durability": "FAIL"}),
        (("--appendonly", "yes"), {"Durability": "warn"}),
        ((*DURABLE, "--maxmemory", "1gb", "--maxmemory-policy", "volatile-lru"), {"Memory": "FAIL"}),
        ((*DURABLE, "--min-replicas-to-write", "1"), {"Redis": "FAIL"}),
        ((*DURABLE, "--user", "default", "on", "nopass", "~*", "+@all", "-lpos"), {"Redis": "FAIL"}),
        ((*DURABLE, "--rename-command", "PEXPIRETIME", ""), {"Redis": "FAIL"}),
        ((*DURABLE, "--user", "default", "on", "nopass", "~*", "+@all", "-config"), {"Durability": "warn"}),
    ],
)
async def test_a_redis_that_may_lose_data_is_caught(complaints, tmp_path, options, expected):
    async with own_redis(tmp_path, *options) as url:
        assert await complaints(redis_url=url) == expected
