from benchmarks.campaign import play_campaign, seat_copies
from benchmarks.report import Report
from benchmarks.stand import open_stand
from benchmarks.traffic import Traffic


async def test_copies_of_both_games_play_on_and_every_tap_is_counted():
    report = Report()
    async with open_stand("uchast") as stand:
        campaigns = [await play_campaign(stand, game, 30) for game in ("eden", "western")]
        parties = await seat_copies(stand, [position for played in campaigns for position in played.late], 10)
        async with stand.round_trips() as trips:
            run = await Traffic(stand, parties, rate=40).run(0.5)
        assert not stand.telegram.bugs

    assert {party.table.game for party in parties} == {"eden", "western"}
    assert len({party.table.id for party in parties}) == 10
    assert run.moves == 20
    assert len(run.tally.taps) == run.moves + run.tally.panel_taps + run.tally.refused.total()
    assert 0 < run.board_refreshes < run.writes
    # Each tap is committed, and the driver's own reads are left out.
    assert trips.total() >= len(run.tally.taps)
    assert "HMGET" not in trips

    report.ran("copies", run)
    report.row("writes", 3, target=2)
    assert "| writes | 3.00 | ≤ 2 | NO |" in str(report)
    assert f"Refused taps: {run.tally.refused.total()} of {len(run.tally.taps)}." in str(report)
