"""`bench`: the same searches on any machine, by which testing frameworks gauge an engine."""

from collections.abc import Iterator

from playout.games.chess import Chess
from playout.spec import Spec
from playout_bots.players.search_bot import analyse

SIMULATIONS = 40_000
POSITIONS = (
    Chess.start,
    "r1bq1rk1/pp2bppp/2n1pn2/2pp4/2PP4/1PN1PN2/PB2BPPP/R2Q1RK1 b - - 1 9",
    "r2q1rk1/1b1nbppp/p2p1n2/1p2p3/3PP3/1B3N1P/PP1N1PP1/R1BQR1K1 w - - 0 14",
    "2r2rk1/pp3pp1/3qbn1p/3p4/3Q4/2N1P1P1/PP3PBP/2RR2K1 w - - 2 19",
    "8/5pk1/4p1p1/3r3p/1P5P/R5P1/5PK1/8 b - - 3 41",
    "8/2k5/1p2n1p1/p4p2/P1B2P2/1P2K1P1/8/8 w - - 1 46",
)


def bench(spec: Spec) -> Iterator[str]:
    """The last line has the nodes, which change only with how it plays, and those of a second."""
    fixed = {"sims": str(SIMULATIONS), "threads": "1", "seed": "1"}
    keys = {key: spec.keys[key] for key in spec.keys.keys() & {"nets", "c"}}
    nodes, milliseconds = 0, 0.0
    for number, fen in enumerate(POSITIONS, start=1):
        stats = analyse(Chess.setup(fen), str(Spec(spec.kind, keys | fixed)))
        nodes, milliseconds = nodes + stats.nodes, milliseconds + stats.elapsed_ms
        yield f"info string Position {number} of {len(POSITIONS)}: {stats.pv[0]}"
    yield f"{nodes} nodes {round(1000 * nodes / milliseconds)} nps"
