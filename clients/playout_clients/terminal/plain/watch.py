"""`playout watch` as plain lines."""

from playout.errors import PlayoutError
from playout.protocol.replies import Lobby
from playout_clients.terminal.match.viewer import Viewer
from playout_clients.terminal.plain.transcript import Transcript, say


async def watch_plainly(viewer: Viewer, roaming: bool) -> None:
    """Prints a match to its end. A `roaming` viewer goes on to the next, for ever."""
    transcript, waiting = Transcript(), False
    if roaming:
        await viewer.follow_lobby()
    async for frame in viewer.changes():
        transcript.update(viewer.timeline, viewer.lost)
        if not viewer.idle:
            waiting = False
        elif not roaming:
            return
        elif match := viewer.next_match():
            try:
                await viewer.follow(match)
            except PlayoutError as error:
                say(str(error))
        elif not waiting and (viewer.timeline or isinstance(frame, Lobby)):
            waiting = True
            say("Waiting for a match.")
