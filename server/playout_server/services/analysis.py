"""What a house bot works out for a caller: hints, and jobs such as a trace."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import partial
from itertools import accumulate

from playout.errors import PlayoutError
from playout.game import Game
from playout.protocol.base import Message
from playout.protocol.frames import Job
from playout.protocol.hints import Advise, Advised, Hint, Hinted
from playout.protocol.parts import MAX_OPENING_MOVES
from playout.protocol.reviews import Assess
from playout_server.live.games import GameRegistry, blaming_the_game
from playout_server.live.house import HouseBots
from playout_server.live.jobs import Jobs
from playout_server.live.live_match import LiveMatch
from playout_server.live.matches import LiveMatches
from playout_server.live.players import Caller
from playout_server.live.site_rules import Rulebook
from playout_server.live.workers import Workers
from playout_server.messaging import InTurn, Reply, Response
from playout_server.referee import play
from playout_server.referee.match import Match
from playout_server.settings import Limits
from playout_server.token_bucket import TokenBucket


@dataclass
class AnalysisService:
    jobs: Jobs
    house: HouseBots
    games: GameRegistry
    matches: LiveMatches
    rulebook: Rulebook
    workers: Workers
    limits: Limits

    def job(self, caller: Caller, request: Job) -> Response:
        self.games.find(request.game)
        seated = (live.stored for live in self.matches.seating(caller.player.id))
        unaided = (match for match in seated if match.rated or not self.rulebook.rules.hints)
        if playing := [match for match in unaided if match.terms.game == request.game]:
            return self._submit_if_fair(caller, request, playing)
        return self.jobs.submit(caller, request)

    async def _submit_if_fair(self, caller: Caller, job: Job, playing: list[Match]) -> Reply:
        game = self.games.find(job.game)
        for match in playing:
            if await self.workers.run(
                len(job.moves) + len(match.moves), _is_from, match, game, job
            ):
                which = "rated match" if match.rated else "match, and hints are off"
                message = f"That position is from your {which}. Analyse it once that is over."
                raise PlayoutError(message, "in_rated_match")
        return self.jobs.submit(caller, job)

    def hint(self, caller: Caller, request: Hint, live: LiveMatch) -> Reply:
        self.rulebook.require_hints()
        return InTurn(partial(self._pass_on_hint, caller, live))

    def _pass_on_hint(self, caller: Caller, live: LiveMatch) -> Reply:
        match, player, limit = live.stored, caller.player, self.limits.hints_per_minute
        play.require_turn(match, player.id)
        self.house.require(match.terms.game)
        player.hints = player.hints or TokenBucket(limit / 60, seconds=60)
        if not player.hints.take():
            message = f"A player may have {limit:,} hints a minute; wait a moment."
            raise PlayoutError(message, "too_many_hints")
        return self.jobs.submit(caller, _job(match), partial(_hinted, live, match))


@blaming_the_game()
def _is_from(match: Match, game: type[Game], job: Job) -> bool:
    """Whether a job is about a position of the match, or about one that could follow now."""
    if match.status != "live":
        return False
    played = _positions(
        game.setup(match.terms.start, match.terms.options, match.seats), match.moves
    )
    asked = _positions(game.setup(job.position, job.options, job.seats), job.moves)
    now = played[-1]
    near = {position.key() for position in (*played, *map(now.play, now.legal()))}
    leads_on = bool(match.moves) and now.key() in (position.key() for position in asked)
    judged = asked[-1 - job.last :] if isinstance(job, Assess) else asked[-1:]
    return leads_on or any(position.key() in near for position in judged)


def _positions(first: Game, moves: Sequence[str]) -> list[Game]:
    return list(accumulate(moves, lambda position, move: position.after(move), initial=first))


def _job(match: Match) -> Advise:
    """With the moves, since rules count repetitions, unless they are too many for a message."""
    whole = len(match.moves) <= MAX_OPENING_MOVES
    return Advise(
        game=match.terms.game,
        position=match.terms.start if whole else match.board.text,
        options=match.terms.options,
        seats=list(match.seats),
        moves=list(match.moves) if whole else [],
    )


def _hinted(live: LiveMatch, asked: Match, answer: Message) -> Hinted:
    now = live.stored
    if now.outcome or now.moves != asked.moves:
        raise PlayoutError("The match moved on before the hint was ready.", "stale_hint")
    if not isinstance(answer, Advised) or answer.move not in now.legal():
        raise PlayoutError("The house bot gave no legal move as a hint.", "internal_error")
    notation = now.position.notation(answer.move)
    return Hinted(match=now.id, ply=len(now.moves), move=answer.move, notation=notation)
