"""The games of OpenSpiel, as `openspiel:NAME` or `openspiel:NAME(parameter=value)`."""

import difflib
import json
import math
import re
from collections.abc import Sequence
from functools import cache, cached_property
from typing import Any, ClassVar, Self

from playout.errors import PositionError, printable, quoted
from playout.game import CHANCE, Game, Outcome
from playout.loading import LoadError

OPENSPIEL = "openspiel:"
LONGEST_WORD = 64
MOST_SEATS = 16


class OpenSpielGame(Game):
    """A position's text is its history: a JSON list of OpenSpiel's action numbers."""

    spiel: ClassVar[Any]
    start = "[]"
    kernel = "playout_bots.kernels.openspiel:OpenSpielKernel"

    def __init__(self, state: Any) -> None:
        self.state = state
        """OpenSpiel's own. Clone it before you change it."""

    @classmethod
    def parse(cls, text: str) -> Self:
        if not re.fullmatch(r"\[ ?(\d{1,9}(, ?\d{1,9})*)? ?\]", text.strip(), re.ASCII):
            raise PositionError(f"{quoted(text)} is not a list of action numbers, such as [4,0].")
        state = cls.spiel.new_initial_state()
        for ply, action in enumerate(map(int, re.findall(r"\d+", text)), start=1):
            if action not in state.legal_actions():
                raise PositionError(f"Action {action} is not legal as move {ply}.")
            state.apply_action(action)
        return cls(state)

    def __str__(self) -> str:
        return json.dumps(self.state.history(), separators=(",", ":"))

    @cached_property
    def _actions(self) -> dict[str, int]:
        """By OpenSpiel's names without their spaces, or by number where those will not do."""
        state, actions = self.state, self.state.legal_actions()
        player = state.current_player()
        names = ["_".join(printable(state.action_to_string(player, it)).split()) for it in actions]
        if len(set(names)) < len(names) or not all(0 < len(it) <= LONGEST_WORD for it in names):
            names = list(map(str, actions))
        return dict(zip(names, actions, strict=True))

    def turn(self) -> str:
        return CHANCE if self.state.is_chance_node() else self.seats[self.state.current_player()]

    def legal(self) -> list[str]:
        return list(self._actions)

    def chances(self) -> Sequence[float]:
        odds = dict(self.state.chance_outcomes())
        return [odds[action] for action in self._actions.values()]

    def play(self, move: str) -> Self:
        return type(self)(self.state.child(self._actions[move]))

    def outcome(self) -> Outcome | None:
        if not self.state.is_terminal():
            return None
        return Outcome(dict(zip(self.seats, self.state.returns(), strict=True)), "game over")

    def diagram(self) -> str:
        return str(self.state).rstrip()


def host_openspiel(reference: str) -> type[OpenSpielGame]:
    """Its id is the reference."""
    return _host("".join(reference.split()))


@cache
def _host(game_id: str) -> type[OpenSpielGame]:
    if len(game_id) > LONGEST_WORD:
        raise LoadError(
            f"{quoted(game_id)} is longer than an id may be: {LONGEST_WORD} characters."
        )
    spiel = _load(game_id.removeprefix(OPENSPIEL))
    kind, bounds = spiel.get_type(), (spiel.min_utility(), spiel.max_utility())
    _refuse_unfit(kind)
    if spiel.num_players() > MOST_SEATS or not -math.inf < bounds[0] < bounds[1] < math.inf:
        raise LoadError(f"{game_id} needs bounded rewards, and at most {MOST_SEATS} players.")
    members = {
        "spiel": spiel,
        "id": game_id,
        "title": kind.long_name,
        "rules": f"{kind.long_name}, by the rules of OpenSpiel.",
        "seats": tuple(f"player{number}" for number in range(spiel.num_players())),
        "reward_bounds": bounds,
    }
    return type(kind.short_name, (OpenSpielGame,), members)


def _load(description: str) -> Any:
    try:
        import pyspiel
    except ImportError:
        raise LoadError("OpenSpiel is not installed; add it with: pip install open-spiel") from None
    name, kinds = description.partition("(")[0], pyspiel.registered_games()
    if not (kind := next((each for each in kinds if each.short_name == name), None)):
        near = difflib.get_close_matches(name, [each.short_name for each in kinds], cutoff=0.5)
        advice = f"; it has {', '.join(near)}" if near else ""
        raise LoadError(f"OpenSpiel has no game {quoted(name)}{advice}.")
    try:
        return pyspiel.load_game(description)
    except (RuntimeError, IndexError, ValueError) as error:
        _refuse_unfit(kind)
        cause = " ".join(str(error).split())[:300]
        raise LoadError(f"OpenSpiel cannot load {quoted(description, 64)}: {cause}") from None


def _refuse_unfit(kind: Any) -> None:
    if kind.dynamics.name == "SIMULTANEOUS":
        reason = "its players make simultaneous moves"
    elif kind.dynamics.name != "SEQUENTIAL":
        reason = "it is a mean-field game"
    elif kind.information.name != "PERFECT_INFORMATION":
        reason = "it has imperfect information, which every player here would see"
    elif kind.chance_mode.name == "SAMPLED_STOCHASTIC":
        reason = "it draws its chance events itself, so a match could not be replayed"
    else:
        return
    raise LoadError(f"Playout cannot host {kind.short_name}: {reason}.")
