"""The match for one game of a tournament."""

import hmac
import time

from playout.game import Game
from playout.tournament.ledger import BOARD_TAG, Board
from playout.tournament.openings import random_opening
from playout.tournament.results import ROUND_TAG
from playout_server.contests.record import ContestRecord
from playout_server.names import id_from
from playout_server.referee import seating
from playout_server.referee.match import Match, Terms

DIFFERENT_OPENINGS = 64


def match_id(record: ContestRecord, board: Board) -> str:
    """Two servers that both start a game give it one id, so the store takes it once."""
    attempt = f"{board} {record.ledger.undecided[board]}"
    return id_from(hmac.digest(record.id.encode(), attempt.encode(), "sha256"))


def draft(record: ContestRecord, board: Board, game: type[Game], secret: str) -> Match:
    """All tables of bots in a round get the same openings and dice, which nobody can foresee."""
    plan, table = record.plan, record.ledger.tables[board.table]
    first = game.setup(plan.position, plan.options, plan.seats)
    entrants = [record.entrants[number] for number in table.seating(board.game)]
    seated = dict(zip(plan.seats or (), entrants, strict=True))
    bot_seats = [seat for seat, entrant in seated.items() if entrant.kind != "human"]
    among_bots = len(bot_seats) == record.seats
    turn = table.round * record.games + board.game // record.seats
    seed = hmac.digest(secret.encode(), record.id.encode(), "sha256")
    is_fair = record.seats > 1 and record.games % record.seats == 0
    moves = []
    if plan.openings and among_bots and is_fair and not plan.position:
        moves = random_opening(first, int.from_bytes(seed[:6]), turn, DIFFERENT_OPENINGS)
    terms = Terms(
        **plan.model_dump(include={"game", "clock", "move_time", "rated"}),
        options=plan.options or {},
        start=str(first),
        opening=len(moves),
        dice_seed=f"{seed.hex()} {turn}" if among_bots else None,
        created=time.time(),
        creator=record.organiser,
        creator_name=plan.title,
        invited={seat: entrant.who for seat, entrant in seated.items() if entrant.name},
        bot_seats=bot_seats,
        tournament=record.id,
        tags={"Event": plan.title, ROUND_TAG: str(table.round + 1), BOARD_TAG: str(board)},
        seat_seconds=plan.wait,
    )
    reserved = {seat: entrant.seated_as for seat, entrant in seated.items()}
    return seating.draft(
        match_id(record, board), terms, first, dict.fromkeys(seated), reserved, moves
    )
