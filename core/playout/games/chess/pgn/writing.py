"""Chess records as PGN, with clocks, evaluations and the termination."""

import contextlib
import re
from datetime import UTC, datetime, timedelta

import chess.pgn
from chess.engine import Cp, Mate, MateGiven, PovScore, Score

from playout.errors import printable
from playout.games.chess.pgn.results import result_tag, termination_reason, termination_tag
from playout.games.chess.scores import centipawns_of
from playout.protocol.parts import TimeControl
from playout.protocol.reviews import ReviewedMove
from playout.protocol.stats import Stats
from playout.records.record import Record, RecordedMove

EPOCH = datetime(1970, 1, 1, tzinfo=UTC)
ON_THE_BOARD = ("checkmate", "stalemate", "insufficient material", "repetition", "fifty moves")
NAGS = {"?!": chess.pgn.NAG_DUBIOUS_MOVE, "?": chess.pgn.NAG_MISTAKE, "??": chess.pgn.NAG_BLUNDER}
LINE_BREAKS = re.compile("[\x00-\x1f\x7f-\x9f\u2028\u2029]")
RATING_CLAIM = re.compile(r"\b(?:(?P<casual>casual|(?:un|non|not)[- ]?rated)|rated)\b", re.I)


def write_pgn(record: Record) -> str:
    game = chess.pgn.Game()
    game.setup(record.start)
    _add_tags(game.headers, record)
    node: chess.pgn.GameNode = game
    for move in record.moves:
        node = node.add_variation(chess.Move.from_uci(move.move), comment=_annotations(move))
        if move.review and move.review.mark:
            _add_better_line(node, move.review)
    if remark := _closing_remark(record, game):
        node.comments.append(remark)
    return game.accept(chess.pgn.StringExporter()) + "\n\n"


def _add_better_line(played: chess.pgn.ChildNode, review: ReviewedMove) -> None:
    played.nags.add(NAGS[review.mark or ""])
    with contextlib.suppress(ValueError):  # Another's house bot may give any line.
        board = played.parent.board()
        played.parent.add_line([board.push_uci(move) for move in review.line])


def _add_tags(headers: chess.pgn.Headers, record: Record) -> None:
    """A match's own tags are notes: in no letter case do they replace what the server knows."""
    usual, facts = _usual_tags(record), _facts(record)
    names = {name.lower(): name for name in (*headers, *usual, *facts)}
    notes = {}
    for name, value in (record.tags or {}).items():
        if not _is_false(name.lower(), value, record):
            notes[names.setdefault(name.lower(), name)] = value
    for name, value in (usual | notes | facts).items():
        with contextlib.suppress(ValueError):  # PGN cannot hold a tag of that name.
            headers[name] = LINE_BREAKS.sub(" ", value)


def _usual_tags(record: Record) -> dict[str, str]:
    if record.imported:
        return {"TimeControl": _time_control(record.clock)} if record.clock else {}
    return {"Event": f"Playout {'rated' if record.rated else 'casual'} game", "Round": "-"}


def _facts(record: Record) -> dict[str, str]:
    facts = {seat.title(): held.name if held else "?" for seat, held in record.seats.items()}
    facts["Result"] = result_tag(record.outcome)
    if record.imported:
        return facts
    created = EPOCH + timedelta(seconds=record.created)
    return facts | {
        "Date": f"{created:%Y.%m.%d}",
        "GameId": record.match,
        "UTCDate": f"{created:%Y.%m.%d}",
        "UTCTime": f"{created:%H:%M:%S}",
        "TimeControl": _time_control(record.clock),
        "Termination": termination_tag(record.outcome),
    }


def _is_false(name: str, value: str, record: Record) -> bool:
    """Whether a note would misstate the start, the length, or whether the game was rated."""
    if name in ("fen", "setup"):
        return True
    if name == "variant":
        return value.lower() not in map(str.lower, chess.Board.aliases)
    if name == "plycount":
        return value != str(len(record.moves))
    claims = RATING_CLAIM.finditer(value) if name in ("event", "mode") else ()
    return not record.imported and any(bool(claim["casual"]) == record.rated for claim in claims)


def _time_control(clock: TimeControl | None) -> str:
    return f"{clock.initial:.10g}+{clock.increment:.10g}" if clock else "-"


def _annotations(move: RecordedMove) -> str:
    comment = chess.pgn.Comment()
    if move.stats and (score := _score(move.stats)) is not None:
        comment.eval = PovScore(score, move.seat == "white")
        comment.eval_depth = move.stats.depth or None
    if move.clocks and move.seat in move.clocks:
        comment.clock = move.clocks[move.seat] / 1000
    return comment.pgn()


def _score(stats: Stats) -> Score | None:
    """An engine's own, or else a bot's expected score as centipawns."""
    if stats.mate is not None:
        return Mate(stats.mate) if stats.mate else MateGiven
    if stats.centipawns is not None:
        return Cp(stats.centipawns)
    return Cp(centipawns_of(stats.value)) if stats.has_value else None


def _closing_remark(record: Record, game: chess.pgn.Game) -> str:
    """Why the game ended. Of an imported one, only what its tags and moves do not say."""
    if (outcome := record.outcome) is None:
        return ""
    plain = ("unfinished", termination_reason(game.headers.get("Termination", "")))
    if record.imported and outcome.reason in (*plain, *ON_THE_BOARD) and not outcome.detail:
        return ""
    remark = f"{outcome.reason}: {outcome.detail}" if outcome.detail else outcome.reason
    # Brackets would let a player's text pass for a clock or an evaluation.
    return printable(remark).replace("[", "(").replace("]", ")")
