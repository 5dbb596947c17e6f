from pathlib import Path

import pytest

from benchmarks.lookup import load, report
from bot.features.lookup.search import library

TUNING = Path(__file__).parents[3] / "benchmarks" / "queries" / "tuning.tsv"


@pytest.mark.parametrize(("on_topic", "target"), [(True, 0.95), (False, 0.90)])
def test_the_tuning_set_stays_above_the_targets(on_topic, target):
    queries = [query for query in load(TUNING) if bool(query.accepted) == on_topic]
    right = sum(
        query.accepts(library(query.language).search(query.text, query.games)[:1]) for query in queries
    )
    assert right >= target * len(queries)


def test_the_report_counts_and_lists_misses(tmp_path, capsys):
    path = tmp_path / "set.tsv"
    path.write_text("ru\teden\tpush\tфорсаж\nru\t*\trest\tфорсаж\nru\teden\t-\tборщ\n", encoding="utf-8")
    report(load(path), show_misses=True)
    printed = capsys.readouterr().out
    assert "wanted rest, got push" in printed
    assert "1/2 = 50.0%" in printed
    assert "1/1 = 100.0%" in printed


@pytest.mark.parametrize(
    ("line", "cause"),
    [
        ("ru eden push форсаж", "4 fields"),
        ("xx\teden\tpush\tфорсаж", "unknown language"),
        ("ru\tchess\tpush\tфорсаж", "unknown game"),
        ("ru\teden\tpanic\tфорсаж", "no article 'panic'"),
    ],
)
def test_a_bad_line_is_named(tmp_path, line, cause):
    path = tmp_path / "set.tsv"
    path.write_text(f"# a comment\n{line}\n", encoding="utf-8")
    with pytest.raises(ValueError, match=f"line 2: .*{cause}"):
        load(path)
