"""Frames to messages, with a shortcut past the library's parser for the usual case.

Most reads hold exactly one text frame, and the parser would add a tenth to the cost of a move.
Everything else, and so every fault, is left to it. The layout is that of RFC 6455, section 5.2.
"""

from websockets.frames import DATA_OPCODES, Frame
from websockets.frames import apply_mask as unmask  # type: ignore[attr-defined]

from playout_server.net.channel import FINAL_TEXT_FRAME

MASKED, MASK_BYTES = 0x80, 4
TWO_BYTE_SIZE, EIGHT_BYTE_SIZE = 126, 127
"""In place of a payload's size, these say that it follows."""


def _header_bytes(size: int) -> int:
    """The fewest that a client can put before a payload."""
    return MASK_BYTES + (2 if size < TWO_BYTE_SIZE else 4 if size < 2**16 else 10)


class Assembler:
    __slots__ = ("_fragments", "_unparsed", "longest")

    def __init__(self, longest: int) -> None:
        self.longest = longest
        self._fragments: bytearray | None = None
        self._unparsed = 1
        """0 only when the library is known to be between frames. It may count too many bytes."""

    def begin(self, last_read: bytes) -> None:
        """After the handshake. A client that sent frames along with it never gets the shortcut."""
        if last_read.endswith(b"\r\n\r\n"):
            self._unparsed = 0

    def shortcut(self, data: bytes) -> bytes | None:
        """The message, if this read is exactly one. If it is not, the library must get the read."""
        between_messages = not self._unparsed and self._fragments is None
        if between_messages and len(data) > 2 and data[0] == FINAL_TEXT_FRAME:
            size, start = data[1] - MASKED, 2 + MASK_BYTES
            if size == TWO_BYTE_SIZE:
                size, start = int.from_bytes(data[2:4]), 4 + MASK_BYTES
            if (
                data[1] != MASKED + EIGHT_BYTE_SIZE
                and 0 < size == len(data) - start <= self.longest
            ):
                return unmask(data[start:], data[start - MASK_BYTES : start])
        self._unparsed += len(data)
        return None

    def take(self, frame: Frame) -> bytes | None:
        """The message that a frame from the library completes, if any."""
        self._unparsed -= _header_bytes(len(frame.data)) + len(frame.data)
        if frame.opcode not in DATA_OPCODES:
            return None
        if self._fragments is None:
            if frame.fin:
                return bytes(frame.data)
            self._fragments = bytearray()
        self._fragments += frame.data
        if not frame.fin:
            return None
        message, self._fragments = bytes(self._fragments), None
        return message
