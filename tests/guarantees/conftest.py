import pytest

from tests.guarantees.rig import rigged


@pytest.fixture
async def bare():
    """Telegram and a durable Redis, with no bot yet."""
    async with rigged() as rig:
        yield rig
        assert not rig.telegram.bugs


@pytest.fixture
async def rig(bare):
    await bare.start()
    return bare
