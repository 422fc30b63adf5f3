"""What a server measures."""

from collections import Counter
from collections.abc import Callable, Sequence

from prometheus_client import Histogram

from playout_server.duties import Duties
from playout_server.feed.bridge import Bridge
from playout_server.live.live_match import LiveMatch
from playout_server.monitoring.metrics import Metrics
from playout_server.net.listener import Listener
from playout_server.state import ServerState

MOVED = b'{"type":"moved"'
DELAY_BUCKETS = (0.001, 0.0025, 0.005, 0.01, 0.025, 0.05, 0.1, 0.25, 1, 5)

Tally = Counter[tuple[str, ...]]


def server_metrics(state: ServerState, listener: Listener, duties: Duties) -> Metrics:
    metrics = Metrics(state.settings.key)
    metrics.add("connections", "Open WebSockets", lambda: len(listener.sockets))
    metrics.add("matches", "Unfinished matches", lambda: _matches(state), ["game", "status"])
    metrics.add("bots", "Bots that are ready to play", lambda: _bots(state), ["kind"])
    metrics.add("storage_failing", "1 while moves cannot be stored", lambda: state.writes.failing)
    _count_play(metrics, state)
    metrics.add("servers", "Servers of this site", lambda: state.servers)
    if state.settings.mqtt:
        _describe_feed(metrics, duties)
    return metrics


def _describe_feed(metrics: Metrics, duties: Duties) -> None:
    def add(name: str, meaning: str, read: Callable[[Bridge], float]) -> None:
        """Only the server that publishes the feed has these."""
        metrics.add(name, meaning, lambda: read(duties.bridge) if duties.bridge else {})

    add("mqtt_connected", "1 while the broker is reached", lambda bridge: bridge.connected)
    add("mqtt_behind", "Events yet to be published", lambda bridge: bridge.outbox.behind)
    add("mqtt_published_total", "Messages sent to the broker", lambda bridge: bridge.published)


def _matches(state: ServerState) -> Tally:
    tally = Tally({(game, status): 0 for game in state.games.games for status in ("open", "live")})
    stored = (live.stored for live in state.matches.by_id.values())
    tally.update((match.terms.game, match.status) for match in stored if match.seq)
    return tally


def _bots(state: ServerState) -> Tally:
    tally = Tally({("house",): 0, ("outside",): 0})
    ready = (bot.occupant for bot in state.online.bots.values() if bot.ready)
    tally.update(("house" if bot.house else "outside",) for bot in ready)
    return tally


def _count_play(metrics: Metrics, state: ServerState) -> None:
    moves, finished = Tally({(game,): 0 for game in state.games.games}), Tally()
    metrics.add("moves_total", "Moves played", lambda: moves, ["game"])
    metrics.add(
        "matches_finished_total", "Matches that ended", lambda: finished, ["game", "reason"]
    )
    delay = Histogram(
        "playout_move_delay_seconds",
        "From judging a move to announcing it, which is mostly the disk's time",
        buckets=DELAY_BUCKETS,
        registry=metrics.registry,
    )

    def note(live: LiveMatch, frames: Sequence[bytes]) -> None:
        match = live.stored
        if match.terms.imported:
            return  # Not played here, and its `reason` is anyone's text: each would stay a label.
        for frame in frames:
            if frame.startswith(MOVED):
                moves[match.terms.game,] += 1
        if match.outcome:
            finished[match.terms.game, match.outcome.reason] += 1
        elif frames[0].startswith(MOVED):
            delay.observe(live.delay)

    state.matches.on_events.append(note)
