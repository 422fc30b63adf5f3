"""What a run shows: progress on standard error, and its result on standard output."""

import contextlib
import json
import sys
from collections.abc import Iterator
from pathlib import Path
from time import monotonic

from playout.errors import PlayoutError, quoted
from playout.files import expand_home, write_text
from playout.protocol.frames import Event
from playout.protocol.replies import Snapshot
from playout.tournament.plan import Plan
from playout.tournament.results import forfeiting_seat
from playout.tournament.scoreboard import Scoreboard
from playout.tournament.spreadsheet import standings_csv
from playout_bots.programs.transcript import Transcript
from playout_clients.progress import note, plain_console, progress_bar
from playout_clients.runner import report
from playout_clients.runner.entrant_reports import write_reports
from playout_clients.runner.openings import Openings
from playout_clients.terminal.match.timeline import Timeline
from playout_clients.terminal.plain import transcript

LINE_GAP = 2
"""Seconds between two lines of progress, where there is no terminal to draw a bar on."""


class Display:
    _run: str
    _address: str
    _openings: Openings

    def __init__(
        self,
        plan: Plan,
        *,
        as_json: bool,
        show: bool = False,
        csv: Path | None = None,
        reports: Path | None = None,
    ) -> None:
        self.transcripts = [Transcript() for _ in plan.bots]
        self._csv = csv and expand_home(csv)
        self._reports = reports and expand_home(reports)
        if self._reports:
            self._reports.mkdir(exist_ok=True)
        if self._csv and not self._csv.parent.is_dir():
            raise PlayoutError(f"There is no folder {quoted(self._csv.parent, 200)}.")
        self._as_json = as_json
        self._show = show
        self._board: Scoreboard | None = None
        self._shown: dict[str, tuple[Timeline, transcript.Transcript]] = {}
        self._told: set[object] = set()
        self._bar = progress_bar()
        self._task = self._bar.add_task("")
        self._printed_at = monotonic()

    @contextlib.contextmanager
    def running(self, board: Scoreboard, url: str, run: str, openings: Openings) -> Iterator[None]:
        if board.played and self._board is None:
            note(f"Resuming after {board.played} games; --fresh would start again.")
        self._board, self._run, self._openings = board, run, openings
        self._address = f"{url.partition('#')[0]}#/tournament/{run}"
        self._bar.update(self._task, total=board.total, completed=board.played)
        with self._bar:
            yield

    def update(self) -> None:
        board = self._board
        assert board is not None
        if self._bar.console.is_terminal:
            self._bar.update(self._task, completed=board.played, description=report.score(board))
        elif monotonic() - self._printed_at > LINE_GAP:
            self._printed_at = monotonic()
            note(f"{board.played}/{board.total}  {report.score(board)}")

    def observe(self, match: Snapshot, event: Event) -> None:
        self._note_once(f"Watch at {self._address} or with `playout watch`.")
        if match.unrated_reason:
            self._note_once(f"The server does not rate these games. {match.unrated_reason}")
        if match.outcome and (holder := match.seats.get(forfeiting_seat(match) or "")):
            reason, detail = match.outcome.reason, match.outcome.detail
            line = f"{holder.name} forfeits match {match.match}: {reason}. {detail or ''}"
            self._note_once(line.rstrip(), topic=(holder.name, reason))
        if self._show:
            self._print_event(match, event)

    def _note_once(self, text: str, topic: object = None) -> None:
        if (topic or text) not in self._told:
            self._told.add(topic or text)
            note(text)

    def _print_event(self, match: Snapshot, event: Event) -> None:
        if match.match not in self._shown:
            self._shown[match.match] = Timeline(match), transcript.Transcript()
        timeline, printer = self._shown[match.match]
        timeline.apply(event)
        with contextlib.redirect_stdout(sys.stderr if self._as_json else sys.stdout):
            printer.update(timeline)
        if match.outcome:
            del self._shown[match.match]

    def break_off(self) -> None:
        if self._board and self._board.played:
            self.conclude()
            note(f"Stopped after {self._board.played} games. The same command resumes.")

    def conclude(self) -> None:
        board = self._board
        assert board is not None
        if self._csv:
            write_text(self._csv, standings_csv(board.ranking()))
        if self._reports:
            write_reports(self._reports, board, self.transcripts, self._address)
            note(f"Each entrant's report, and standings.csv, are in {self._reports}.")
        caveats = report.caveats(board, self._openings.book_size)
        if self._as_json:
            print(json.dumps(report.summary(board, self._run)))
            for caveat in caveats:
                note(caveat)
            return
        console = plain_console()
        console.print(report.table(board))
        for line in (*caveats, *report.sprt_lines(board)):
            console.print(line, soft_wrap=True)
        note(f"`playout export {self._run}` writes the games to a file.")
