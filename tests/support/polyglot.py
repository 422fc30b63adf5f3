"""Polyglot books, made of lines in SAN."""

import struct

import chess
import chess.polyglot


def polyglot(*lines):
    entries = set()
    for line in lines:
        board = chess.Board(chess960=True)  # A book writes castling as the king taking its rook.
        for san in line.split():
            key, move = chess.polyglot.zobrist_hash(board), board.push_san(san)
            entries.add(struct.pack(">QHHI", key, move.from_square << 6 | move.to_square, 1, 0))
    return b"".join(sorted(entries))
