from benchmarks import worst_inputs
from benchmarks.stand import open_stand
from benchmarks.worst_cases import Cost, files, messages, steepest


async def test_every_shape_is_sent_and_none_breaks_the_bot():
    async with open_stand("uchast") as stand:
        typed = await messages(stand, ["give"], [4096])
        sent = await files(stand, share=0.001, parts=[1])
        assert not stand.telegram.bugs
    # Three games, four senders.
    assert len({cost.case for cost in typed}) == 3 * 4 * len(worst_inputs.TEXTS)
    assert {cost.case.partition(":")[0] for cost in sent} == {
        "adventure",
        "notes",
        "rulebook",
        "random tables",
        "Eden's own tables",
        "game",
        "campaign",
    }
    assert all(cost.cpu_ms > 0 for cost in typed + sent)


def test_a_square_is_told_from_a_line():
    line = [Cost("line", size, size, 0) for size in (100, 1000, 10_000)]
    square = [Cost("square", size, size**2, 0) for size in (100, 1000)]
    assert steepest(line) == (1, "line")
    assert steepest(line + square) == (10, "square")
