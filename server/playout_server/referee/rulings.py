"""What the operator can do to a match, whatever its players want."""

from playout_server.referee.match import Match
from playout_server.referee.transition import Transition


def call_off(match: Match, now: float, why: str) -> Transition:
    return Transition(match, now).call_off("aborted", why)


def expel(match: Match, now: float, player: str) -> Transition:
    """Its opponents keep a result that counts."""
    held = match.seats_of(player)
    invited = [seat for seat, who in match.invited().items() if who == player]
    if match.status == "open" and match.terms.hosted and (held or invited):
        return Transition(match, now).walk_over(held + invited)
    if match.status == "live" and held and not match.casual:
        return Transition(match, now).forfeit(held[0], "abandoned")
    return call_off(match, now, "The operator removed a player.")


def rename(match: Match, now: float, player: str, name: str) -> Transition:
    transition, invited = Transition(match, now), match.invited()
    transition.match.seats = {
        seat: held.model_copy(update={"name": name})
        if held and held.player == player and not held.house
        else held
        for seat, held in match.seats.items()
    }
    transition.match.reserved = {
        seat: f"@{name}" if invited.get(seat) == player else who
        for seat, who in match.reserved.items()
    }
    return transition.announce()
