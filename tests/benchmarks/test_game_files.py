from benchmarks.game_files import costs
from benchmarks.stand import open_stand


async def test_every_game_makes_its_moves():
    async with open_stand("uchast") as stand:
        found = await costs(stand, 1)
        assert not stand.telegram.bugs
    # Four checks called and rolled, a fight begun and a scene opened are ten.
    assert len(found) == 5 and all(cost > 0 and moves > 10 for cost, moves in found.values())
