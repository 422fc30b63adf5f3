"""What is never stored, and so goes through the broker: searches, and the house bots' jobs."""

from playout.protocol.base import Message
from playout.protocol.frames import encode, read_client_message
from playout_server.cluster.bus import Bus
from playout_server.live.live_match import LiveMatch
from playout_server.state import ServerState

THINKING, JOB, ANSWER = "thinking", "job", "answer"


class Forwarding:
    def __init__(self, state: ServerState, bus: Bus, server: str) -> None:
        self._state = state
        self._bus = bus
        self.server = server
        state.jobs.far_bots = self
        state.matches.on_thinking.append(self._share_thinking)
        bus.on_connected = state.jobs.dispatch
        bus.listeners |= {THINKING: self._show, JOB: self._hand_over, ANSWER: self._take_answer}

    @property
    def reachable(self) -> bool:
        return self._bus.connected

    def ask(self, bot: str, message: Message) -> None:
        self._bus.send(JOB, bot, encode(message))

    def answer(self, server: str, bot: str, answer: Message) -> None:
        self._bus.send(ANSWER, f"{server}/{bot}", encode(answer))

    def _share_thinking(self, live: LiveMatch, frame: bytes) -> None:
        if self._state.servers > 1:
            self._bus.send(THINKING, f"{live.id}/{len(live.stored.moves)}", frame)

    def _show(self, address: str, frame: bytes) -> None:
        match, _, ply = address.partition("/")
        live = self._state.matches.by_id.get(match)
        if live and len(live.stored.moves) == int(ply):
            live.show_thinking(frame)
            self._state.feed.pass_on_thinking(live, frame)

    def _hand_over(self, bot: str, job: bytes) -> None:
        if player := self._state.online.by_id.get(bot):
            player.send(job)

    def _take_answer(self, address: str, answer: bytes) -> None:
        server, _, bot = address.partition("/")
        if server == self.server:
            self._state.jobs.take_answer(bot, read_client_message(answer))
