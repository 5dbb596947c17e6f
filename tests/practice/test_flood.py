import pytest

from bot.practice.flood import FloodLimits
from bot.practice.model import Chat
from bot.practice.refusal import ApiError


@pytest.mark.parametrize("minute", [60, 6])
def test_a_group_takes_twenty_writes_a_minute(minute):
    flood, group, second = FloodLimits(True, minute), Chat(-1, "group"), minute / 60
    for n in range(20):
        flood.spend(group, n * second)
    with pytest.raises(ApiError) as refusal:
        flood.spend(group, minute / 2)
    assert refusal.value.parameters == {"retry_after": minute / 2}
    flood.spend(Chat(-2, "group"), minute / 2)
    flood.spend(group, minute)


def test_a_private_chat_takes_a_burst_and_then_one_write_a_second():
    flood, chat = FloodLimits(True, 60), Chat(1, "private")
    for _ in range(10):
        flood.spend(chat, 0)
    for now in range(100):
        with pytest.raises(ApiError, match="retry after 1"):
            flood.spend(chat, now + 0.5)
        flood.spend(chat, now + 1)
