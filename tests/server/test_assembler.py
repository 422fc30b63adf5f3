"""However a stream is cut into reads, the shortcut and the library's parser alone agree."""

import itertools

from hypothesis import example, given, settings
from hypothesis import strategies as st
from websockets.frames import DATA_OPCODES
from websockets.protocol import State
from websockets.server import ServerProtocol

from playout_server.net.assembler import Assembler

TEXT, BINARY, PING, FIRST, MIDDLE, LAST, RESERVED = 0x81, 0x82, 0x89, 0x01, 0x00, 0x80, 0xC1
LONGEST = 2**16


def frame(head, payload, width=None, masked=0x80):
    """Under a mask of zeros, so that a payload can look like a frame on the wire."""
    size = len(payload)
    width = width or (0 if size < 126 else 2 if size < 2**16 else 8)
    length = [size] if not width else [126 if width == 2 else 127, *size.to_bytes(width)]
    return bytes([head, masked | length[0], *length[1:]]) + bytes(4 if masked else 0) + payload


def with_shortcut(reads, longest=LONGEST):
    """The messages, how many took the shortcut, and whether the stream was refused."""
    socket, assembler = ServerProtocol(state=State.OPEN, max_size=longest), Assembler(longest)
    assembler.begin(b"Host: localhost\r\n\r\n")
    messages, quick = [], 0
    for data in itertools.takewhile(lambda _: not socket.parser_exc, reads):
        if (message := assembler.shortcut(data)) is not None:
            messages.append(message)
            quick += 1
        else:
            socket.receive_data(data)
            messages += [m for m in map(assembler.take, socket.events_received()) if m is not None]
    return messages, quick, bool(socket.parser_exc)


def by_the_library(stream, longest):
    socket = ServerProtocol(state=State.OPEN, max_size=longest)
    socket.receive_data(stream)
    messages, parts = [], b""
    for part in socket.events_received():
        if part.opcode in DATA_OPCODES:
            parts += part.data
            if part.fin:
                messages.append(parts)
                parts = b""
    return messages, bool(socket.parser_exc)


DECOY = frame(TEXT, b"decoy")
payloads = st.sampled_from([b"", DECOY, *(b"x" * size for size in (1, 125, 126, 127, 300))])
heads = st.sampled_from([TEXT] * 6 + [BINARY, PING, FIRST, MIDDLE, LAST, RESERVED])
widths, masks = st.sampled_from([None] * 6 + [2, 8]), st.sampled_from([0x80] * 15 + [0])
cuts = st.sampled_from([None] * 4 + [1, 2, 6, 8, 133])
pieces = st.tuples(st.builds(frame, heads, payloads, widths, masks), cuts, st.booleans())


@settings(max_examples=150, derandomize=True, deadline=None)
@given(st.lists(pieces, max_size=6), st.sampled_from([125, 200, LONGEST]))
@example([(frame(TEXT, DECOY), 6, False)], LONGEST)
@example([(frame(FIRST, b""), None, False), (DECOY, None, False)], LONGEST)
@example([(frame(TEXT, b"x" * 119, width=8), None, False)], LONGEST)
@example([(frame(TEXT, b"x" * 126), None, False)], 125)
def test_the_shortcut_changes_no_message_and_lets_no_fault_through(pieces, longest):
    reads = [b""]
    for whole, cut, joined in pieces:
        parts = [whole[:cut], whole[cut:]] if cut else [whole]
        reads += [reads.pop() + parts[0], *parts[1:]] if joined else parts
    messages, _, refused = with_shortcut(filter(None, reads), longest)
    assert (messages, refused) == by_the_library(b"".join(reads), longest)


def test_the_shortcut_comes_back_after_whatever_needed_the_library():
    huge, medium = frame(TEXT, b"x" * 2**16), frame(TEXT, b"x" * 300)
    reads = [huge[:9], huge[9:], medium + frame(PING, b""), frame(FIRST, b"a"), frame(LAST, b"b")]
    messages, quick, _ = with_shortcut([*reads, DECOY, medium])
    assert (messages[2:], quick) == ([b"ab", b"decoy", b"x" * 300], 2)


def test_there_is_no_shortcut_before_the_handshake_nor_after_one_with_a_tail():
    assembler = Assembler(LONGEST)
    assert assembler.shortcut(DECOY) is None
    assembler.begin(b"Host: localhost\r\n\r\n" + DECOY[:2])
    assert assembler.shortcut(DECOY) is None
