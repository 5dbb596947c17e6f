import pytest
from aiogram import Bot

from bot.delivery.api import Rejected, TelegramAway
from bot.delivery.files import download


@pytest.fixture
def bot(post):
    return Bot(post.telegram.token, post.session)


@pytest.mark.parametrize("self_hosted", [False, True])
async def test_a_file_comes_whole_or_just_past_the_limit(post, bot, tmp_path, self_hosted):
    post.telegram.local_files = tmp_path if self_hosted else None
    file = post.telegram.store("document", "игра.json", content := bytes(range(256)) * 4000)
    assert await download(bot, file.id, len(content)) == content
    assert 1000 < len(await download(bot, file.id, 1000)) < len(content)


async def test_a_file_too_big_for_telegram_is_refused_and_an_outage_is_named(post, bot):
    file = post.telegram.store("document", "игра.json", bytes(20 * 2**20 + 1))
    with pytest.raises(Rejected):
        await download(bot, file.id, 10)
    post.telegram.outage(True)
    with pytest.raises(TelegramAway):
        await download(bot, file.id, 10)
