"""How numbers, levels and diagrams are written."""

from typing import Any

from playout.errors import printable
from playout.games import hooks_by_id
from playout.protocol.parts import Level
from playout.protocol.stats import Candidate, Stats
from playout.units import value_name, value_text

NO_FIGURE = "–"


def sentence(text: str) -> str:
    return text[:1].upper() + text[1:]


def counted(count: int, noun: str) -> str:
    return f"{count:,} {noun}{'' if count == 1 else 's'}"


def ply_name(seats: int) -> str:
    """With two seats, a numbered move is one of each."""
    return "half-move" if seats == 2 else "move"


def short(number: float) -> str:
    """At most five characters: 9,999, then 12.3k, 123k, 1.2M."""
    if number < 9999.5:
        return f"{number:,.0f}"
    for suffix in "kMGTP":
        number /= 1000
        if number < 999.5:
            return f"{number:.{1 if number < 99.95 else 0}f}{suffix}"
    return "many"


def rate(stats: Stats) -> float:
    """Simulations per second."""
    return 1000 * stats.simulations / stats.elapsed_ms if stats.elapsed_ms else 0


def duration(milliseconds: float) -> str:
    if milliseconds < 1000:
        return f"{milliseconds:.{1 if milliseconds < 10 else 0}f} ms"
    return f"{milliseconds / 1000:.1f} s"


def engine_score(stats: Stats) -> str | None:
    """An outside engine's own score, in its own terms."""
    if stats.mate is not None:
        return f"{'mate' if stats.mate > 0 else 'mated'} in {abs(stats.mate)}"
    return None if stats.centipawns is None else f"{stats.centipawns / 100:+.2f}"


def score(stats: Stats, candidate: Candidate) -> str:
    return value_text(stats, candidate.value) if candidate.has_value else NO_FIGURE


def proof_or_score(stats: Stats, candidate: Candidate) -> str:
    """A planner wins and loses nothing."""
    return (not stats.reward_bounds and candidate.proven) or score(stats, candidate)


def effort(stats: Stats, seat: str | None = None) -> str:
    """The figures that a bot gave. Its win rate is that of `seat`, which searched."""
    spent = duration(stats.elapsed_ms)
    if stats.simulations:
        spent = f"{counted(stats.simulations, 'simulation')} in {spent}"
        spent += f" ({rate(stats):,.0f} a second)"
    parts = (
        spent,
        stats.nodes and counted(stats.nodes, "node"),
        stats.depth and f"depth {stats.depth}",
        stats.has_value
        and f"{value_name(stats)} {value_text(stats, stats.value)}"
        + (f" for {seat}" if seat else ""),
        stats.exact and "exact",
    )
    return ", ".join(part for part in parts if part)


def clock_face(milliseconds: float) -> str:
    """1:02:03, 4:56, and tenths once fewer than ten seconds are left."""
    tenths = int(max(0, milliseconds) // 100)
    if tenths < 100:
        return f"0:{tenths / 10:04.1f}"
    minutes, seconds = divmod(tenths // 10, 60)
    hours, minutes = divmod(minutes, 60)
    return f"{hours}:{minutes:02}:{seconds:02}" if hours else f"{minutes}:{seconds:02}"


def level_title(level: Level) -> str:
    return f"Level {level.level} {level.name}"


def level_menu(game: str) -> dict[str, str]:
    """Each level's name and rating, by its number."""
    return {
        str(each.level): f"{each.name:<9}{_rating(each):>6}".rstrip()
        for each in hooks_by_id(game).levels.choices()
    }


def _rating(level: Level) -> str:
    if level.rating is None:
        return ""
    return f"{level.rating:+}" if level.relative and level.rating else str(level.rating)


def diagram(view: dict[str, Any] | None, fallback: str) -> str:
    """The picture that a game sends along for clients that do not know it."""
    text = (view or {}).get("text")
    lines = (text if isinstance(text, str) else fallback).expandtabs().splitlines()
    return "\n".join(printable(line) for line in lines)
