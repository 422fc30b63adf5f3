"""A match, written down as it goes."""

from playout.errors import printable
from playout.protocol.replies import ClockReason, Snapshot
from playout.units import has_branches, plan_lines
from playout_clients.terminal.match.sentences import (
    CLOCK_NEWS,
    result,
    seat_and_holder,
    terms,
    waiting,
)
from playout_clients.terminal.match.timeline import Timeline
from playout_clients.terminal.scene import Search, Step
from playout_clients.terminal.words import counted, diagram, effort, ply_name, score, sentence

CANDIDATES = 3
LINE = 10


def say(*lines: str) -> None:
    for line in lines:
        print(printable(line), flush=True)


def say_move(number: int, seat: str, notation: str, search: Search | None) -> None:
    say(f"{number}. {seat} plays {notation}")
    if search is None:
        return
    stats = search.stats
    say(f"   {effort(stats, search.seat)}")
    if stats.by_lot:
        best = (
            f"; the search ranks {search.write([stats.favourite])[0]} best"
            if stats.favourite
            else ""
        )
        say(f"   drawn by lot{best}")
    if has_branches(stats):
        say(*(f"   {line}" for line in plan_lines(stats)[:LINE]))
    elif stats.pv:
        say(f"   best line: {search.best_line(LINE)}")
    counts_visits = any(each.visits for each in stats.candidates)
    for each in search.leading(CANDIDATES):
        visits = f"{counted(each.visits, 'visit')}, " * counts_visits
        proof = f", a proven {each.proven}" if each.proven else ""
        say(f"   {search.write([each.move])[0]}: {visits}{score(stats, each)}{proof}")


class Transcript:
    """Prints whatever it has not printed yet."""

    def __init__(self) -> None:
        self._printed: Snapshot | None = None
        self._lost = False
        self._absent: set[str] = set()
        self._clock_reason: ClockReason | None = None

    def update(self, timeline: Timeline | None, lost: bool = False) -> None:
        if lost != self._lost:
            self._lost = lost
            say("The connection was lost. Reconnecting..." if lost else "Connected again.")
        if timeline is None:
            return
        if timeline.match is not self._printed:
            before, self._printed = self._printed, timeline.match
            self._catch_up(
                timeline, before if before and before.match == timeline.match.match else None
            )
        self._note_absences(timeline)
        if (reason := timeline.clocks.reason) and reason != self._clock_reason:
            say(CLOCK_NEWS[reason])
        self._clock_reason = reason

    def _catch_up(self, timeline: Timeline, before: Snapshot | None) -> None:
        match = timeline.match
        if before is None:
            say(f"Match {terms(match).replace(' · ', ', ')}: {match.game}")
            say(*filter(None, [match.unrated_reason]))
        if before is None or before.seats != match.seats:
            seats = ", ".join(seat_and_holder(match, seat) for seat in match.seats)
            say(waiting(match) if match.status == "open" else f"Players: {seats}")
        if before is None or match.moves[: len(before.moves)] != before.moves:
            if before is not None:
                plies = counted(timeline.plies, ply_name(len(match.seats)))
                say(f"Taken back, to the position after {plies}.")
            self._say_position(timeline, Step(match.position, match.view, match.turn))
        else:
            for ply in range(len(before.moves), timeline.plies):
                self._say_move(timeline, ply)
        self._say_news(match, before)

    def _say_move(self, timeline: Timeline, ply: int) -> None:
        match, earlier = timeline.match, timeline.step(ply)
        seat = seat_and_holder(match, earlier.turn) if earlier and earlier.turn else "someone"
        say_move(ply + 1, seat, match.notation[ply], timeline.search_behind(ply + 1))
        if step := timeline.step(ply + 1):
            self._say_position(timeline, step)

    def _say_position(self, timeline: Timeline, step: Step) -> None:
        rules = timeline.rules(step.position)
        say(*diagram(step.view, rules.diagram() if rules else step.position).splitlines())

    def _say_news(self, match: Snapshot, before: Snapshot | None) -> None:
        offered = before.draw if before else []
        say(*(f"{sentence(seat)} offers a draw." for seat in match.draw if seat not in offered))
        agreed = before.hints if before else []
        say(*(f"{sentence(seat)} agrees to hints." for seat in match.hints if seat not in agreed))
        if match.outcome and not (before and before.outcome):
            say(result(match))
        elif offered and not match.draw:
            say("The draw offer has lapsed.")

    def _note_absences(self, timeline: Timeline) -> None:
        absent = set(timeline.absent())
        if not timeline.match.outcome and not self._lost:
            say(*(f"{sentence(seat)} has left." for seat in sorted(absent - self._absent)))
            say(*(f"{sentence(seat)} is back." for seat in sorted(self._absent - absent)))
        self._absent = absent
