"""Reviews of whole games in a terminal: of a file's, or of a match on a server."""

import json
from collections.abc import Iterator
from contextlib import ExitStack, closing
from dataclasses import dataclass, field
from functools import cache
from pathlib import Path
from typing import Any

from playout.archives import inner_name, packing
from playout.entries import naming_errors
from playout.errors import PlayoutError, printable, quoted
from playout.files import expand_home, written_whole
from playout.game import Game
from playout.games import find_game, working_games
from playout.protocol.parts import Occupant
from playout.protocol.requests import Export
from playout.protocol.uploads import Upload
from playout.records import Record, RecordedMove, export_parts
from playout.records.collection import open_collection, readers_of
from playout.records.json_lines import format_named
from playout_bots.players.bot import Bot
from playout_bots.players.kinds import check_game, check_spec, make_bot
from playout_bots.review import REVIEW_SPEC, Reviewer
from playout_clients.analysis.review_report import as_fields, as_lines, first_position
from playout_clients.progress import note, progress_bar


@dataclass
class Reviews:
    """Prints each review as it comes, unless `as_json`, which waits for `finish`."""

    spec: str
    as_json: bool
    output: Path | None
    errors: list[str] = field(default_factory=list)
    _fields: list[dict[str, Any]] = field(default_factory=list)
    _texts: list[str] = field(default_factory=list)

    @property
    def is_usual(self) -> bool:
        return self.spec == "mcts"

    def add_file(self, file: Path, game: type[Game] | None) -> None:
        if self.output and expand_home(self.output).resolve() == expand_home(file).resolve():
            raise PlayoutError("--output would replace the file that is reviewed; name another.")
        readers = readers_of([game] if game else working_games())
        with open_collection(file, readers) as entries, ExitStack() as stack:
            bot = cache(lambda game: stack.enter_context(closing(self._bot(game))))
            for number, entry in enumerate(entries, 1):
                try:
                    with naming_errors(entry.title):
                        record = _record_of(entry.read(), number)
                except PlayoutError as error:
                    self.errors.append(f"{file}: {error}")
                    note(self.errors[-1])
                    continue
                _judge(record, bot(record.game), entry.title)
                self.add(record, entry.title, number)

    def judge(self, record: Record, title: str) -> None:
        with closing(self._bot(record.game)) as bot:
            _judge(record, bot, title)

    def add(self, record: Record, title: str, number: int = 1) -> None:
        if self.as_json:
            self._fields.append({"game": number} | as_fields(record))
        else:
            print(printable(title), *as_lines(record), sep="\n", flush=True)
        if self.output:
            chosen = format_named(inner_name(self.output).suffix)
            self._texts.append(export_parts(record, Export(match="", format=chosen))[0].text)

    def finish(self) -> None:
        if self.as_json:
            print(json.dumps({"games": self._fields, "errors": self.errors}))
        if self.output and self._texts:
            path = expand_home(self.output)
            with written_whole(path) as file, packing(path, file) as packed:
                packed.write("".join(self._texts).encode())
            note(f"Wrote {quoted(path, 200)}.")

    def _bot(self, game: str) -> Bot:
        spec = check_spec(REVIEW_SPEC if self.is_usual else self.spec)
        check_game(spec, game)
        return make_bot(spec)


def _judge(record: Record, bot: Bot, title: str) -> None:
    start = first_position(record)
    bot.prepare(start)
    with progress_bar() as bar:
        task = bar.add_task(printable(title), total=len(record.moves))
        for move in Reviewer(bot, start).review([move.move for move in record.moves]):
            record.add_review([move])
            bar.update(task, completed=move.ply + 1)


def _record_of(upload: Upload, number: int) -> Record:
    start = find_game(upload.game).setup(upload.position, upload.options, upload.players)
    names = ((seat, upload.players[seat]) for seat in start.players())
    steps = list(_steps(start, upload))
    return Record(
        **upload.model_dump(include={"game", "clock", "tags", "outcome"}),
        match=str(number),
        options=upload.options or {},
        seats={seat: Occupant(name=name, kind="human", player="") for seat, name in names},
        rated=False,
        imported=True,
        created=upload.created or 0,
        start=str(start),
        moves=[move for move, _ in steps],
        position=str(steps[-1][1] if steps else start),
    )


def _steps(position: Game, upload: Upload) -> Iterator[tuple[RecordedMove, Game]]:
    for given in upload.moves:
        if position.outcome() and not position.may_go_on():
            position.after(given.move)  # Raises the error for a move after the end.
        seat, move = position.turn(), position.read_move(given.move)
        clocks = None if given.clock is None else {seat: given.clock}
        recorded = RecordedMove(
            move=move, notation=position.notation(move), seat=seat, clocks=clocks
        )
        yield recorded, (position := position.play(move))
