"""What the load benchmark prints: each run and figure as it comes, then every figure beside its target."""

import math
from dataclasses import dataclass, field

from benchmarks.party import Tally
from benchmarks.traffic import Run, percentile


@dataclass(frozen=True)
class Row:
    figure: str
    value: float
    unit: str
    target: float | None
    basis: str

    def __str__(self) -> str:
        target = met = ""
        if self.target is not None:
            target, met = f"≤ {self.target:g}{self.unit}", "yes" if self.value <= self.target else "NO"
        value = "no data" if math.isnan(self.value) else f"{self.value:.2f}{self.unit}"
        return f"| {self.figure} | {value} | {target} | {met} | {self.basis} |"


@dataclass
class Report:
    rows: list[Row] = field(default_factory=list)
    tallies: dict[str, Tally] = field(default_factory=dict)

    def row(
        self, figure: str, value: float, unit: str = "", target: float | None = None, basis: str = ""
    ) -> None:
        self.rows.append(Row(figure, value, unit, target, basis))
        print(self.rows[-1], flush=True)

    def played(self, name: str, tally: Tally) -> None:
        self.tallies[name] = tally
        moves, refused = tally.moves.total(), tally.refused.total()
        print(f"{name}: {moves} moves, {tally.panel_taps} panel taps, {refused} refused")
        print("    " + ", ".join(f"{move} {count}" for move, count in tally.moves.most_common()), flush=True)
        for why, count in tally.refused.most_common():
            print(f"    refused {count}× {why}")

    def ran(self, name: str, run: Run) -> None:
        self.played(name, run.tally)
        print(
            f"    {run.moves / run.seconds:.0f} moves a second; CPU a move: bot {run.cpu_ms:.2f} ms, "
            f"Redis {1000 * run.redis_cpu / run.moves:.2f}, driver {1000 * run.driver_cpu / run.moves:.2f}; "
            f"acknowledged in p50 {run.ack_ms(50):.1f} ms, p99 {run.ack_ms(99):.1f}; "
            f"offered late by p99 {1000 * percentile(run.lateness, 99):.1f} ms",
            flush=True,
        )
        for why, count in run.failed_writes.most_common():
            print(f"    Telegram turned down {count}× {why}")

    def __str__(self) -> str:
        refused = sum(tally.refused.total() for tally in self.tallies.values())
        taps = sum(len(tally.taps) for tally in self.tallies.values())
        head = ["", "| Figure | Measured | Target | Met | From |", "|---|---|---|---|---|"]
        return "\n".join([*head, *map(str, self.rows), "", f"Refused taps: {refused:,} of {taps:,}."])
