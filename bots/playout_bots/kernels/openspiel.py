"""The kernel of OpenSpiel's games. It is interpreted, but its playouts name no moves."""

from random import Random

from playout.game import Game
from playout.openspiel import OpenSpielGame
from playout_bots.kernels.evaluator import CUT_OFF, LONGEST_PLAYOUT
from playout_bots.kernels.interpreted import InterpretedBoard, InterpretedKernel
from playout_bots.kernels.trial import Trial, random_bits


class OpenSpielKernel(InterpretedKernel):
    def load(self, position: Game) -> InterpretedBoard:
        """The lab shows the moves of `classic`, and a lone seat keeps its best line."""
        board = super().load(position)
        is_quick = self.kind == "mcts" and len(position.players()) > 1
        return QuickBoard(self, position) if is_quick else board


class QuickBoard(InterpretedBoard):
    def playout(self, trial: Trial) -> int:
        position = self.now
        assert isinstance(position, OpenSpielGame)
        if position.state.is_terminal():
            return super().playout(trial)
        state, dice = position.state.clone(), Random(random_bits(trial))
        for _ in range(LONGEST_PLAYOUT):
            if state.is_chance_node():
                state.apply_action(*dice.choices(*zip(*state.chance_outcomes(), strict=True)))
            elif actions := state.legal_actions():
                state.apply_action(dice.choice(actions))
            else:
                break
        worst, best = position.reward_bounds
        for seat, reward in enumerate(state.returns()):
            trial.scores[seat] = min(max((reward - worst) / (best - worst), 0), 1)
        return CUT_OFF
