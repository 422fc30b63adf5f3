"""`playout play` on a full screen."""

import asyncio
from collections.abc import Awaitable, Callable
from functools import partial

from textual.binding import Binding

from playout.errors import PlayoutError
from playout.protocol.replies import Snapshot
from playout_clients.terminal.apps.match import MatchApp
from playout_clients.terminal.apps.table import LAST_BINDINGS
from playout_clients.terminal.boards.board import Board
from playout_clients.terminal.dialogs import Choice
from playout_clients.terminal.match.player import Player

Action = Callable[[], Awaitable[None]]


class PlayApp(MatchApp):
    BINDINGS = [
        Binding("x", "abort", "Abort"),
        Binding("x", "resign", "Resign"),
        Binding("equals_sign", "draw", "Draw"),
        Binding("u", "take_back", "Undo"),
        Binding("m", "rematch", "Rematch"),
        *LAST_BINDINGS,
    ]
    keys = (
        ("x", "Resign, or abort before your first move"),
        ("=", "Offer a draw, or answer an offer"),
        ("u", "Take back your move, against a bot, unrated"),
        ("m", "Ask for a rematch, or accept one"),
        *MatchApp.keys,
    )

    def __init__(self, player: Player) -> None:
        super().__init__(player)
        self.player = player
        self._one_at_a_time = asyncio.Lock()

    def legal(self) -> list[str]:
        return self.player.match.legal if self.player.to_move else []

    def status(self, match: Snapshot) -> list[str]:
        player, lines = self.player, super().status(match)
        if match.outcome:
            offer = (
                "A rematch is on offer: m accepts" if player.timeline.rematch else "m plays again"
            )
            return [f"{lines[0]}  {offer}."]
        if player.offered_draw:
            return [f"{'Your move. ' * player.to_move}You are offered a draw: = answers."]
        if player.to_move and self.board:
            return [f"Your move. {'You offered a draw.' if match.draw else self.board.prompt}"]
        return lines + player.invitation()

    def check_action(self, action: str, parameters: tuple[object, ...]) -> bool:
        player, match = self.player, self.player.match
        live = match.status == "live"
        return {
            "abort": not match.outcome and player.may_abort,
            "resign": live and not player.may_abort,
            "draw": live and len(match.seats) > 1,
            "take_back": live and player.may_take_back,
            "rematch": match.outcome is not None,
        }.get(action, True)

    def on_board_picked(self, event: Board.Picked) -> None:
        self._do(partial(self.player.move, event.move))

    def action_abort(self) -> None:
        self._ask("Call the match off?", y=("Call it off", self.player.abort), n=("Keep it", None))

    def action_resign(self) -> None:
        self._ask("Resign the match?", y=("Resign", self.player.resign), n=("Play on", None))

    def action_draw(self) -> None:
        player = self.player
        refuse = partial(player.draw, agree=False)
        if player.offered_draw:
            self._ask("Accept the draw?", y=("Accept", player.draw), n=("Decline", refuse))
        elif player.match.draw:
            self._ask("Withdraw your offer?", y=("Withdraw", refuse), n=("Let it stand", None))
        else:
            self._ask("Offer a draw?", y=("Offer it", player.draw), n=("Play on", None))

    def action_take_back(self) -> None:
        self._do(self.player.take_back)

    def action_rematch(self) -> None:
        self._do(self.player.rematch)

    async def action_quit(self) -> None:
        player = self.player
        if player.match.outcome or player.lost or isinstance(self.screen, Choice):
            self.exit()
        elif player.may_abort:
            await self._leave()
        else:
            self._ask(
                "The match is not over.",
                q=("Resign and quit", self._leave),
                k=("Quit and keep the seat for a while", self._step_out),
                n=("Play on", None),
            )

    async def _leave(self) -> None:
        await self.player.leave()
        self.exit()

    async def _step_out(self) -> None:
        self.exit()

    def _ask(self, question: str, **answers: tuple[str, Action | None]) -> None:
        def answered(key: str | None) -> None:
            if key and (action := answers[key][1]):
                self._do(action)

        labels = {key: label for key, (label, _) in answers.items()}
        self.push_screen(Choice(question, labels), answered)

    def _do(self, action: Action) -> None:
        """Actions run in the order of their keys, so that one can run ahead of the server."""

        async def attempt() -> None:
            async with self._one_at_a_time:
                try:
                    await action()
                except PlayoutError as error:
                    self.complaint = str(error)
                else:
                    self.complaint = None
            self.redraw_soon()

        self.run_worker(attempt())
