import gzip

import pytest

from playout import PlayoutError, load_game
from playout.books import Book, Opening
from playout.games.chess import Chess
from playout.games.escape import Escape
from playout.games.ten import Ten
from support.planning import EXAMPLES
from support.polyglot import polyglot


def openings(path, game=Chess):
    """All that a small book holds, and its warnings."""
    warnings = []
    book = Book(path, game, warnings.append)
    return {book.opening(0, number) for number in range(20)}, warnings


@pytest.mark.parametrize("name", ["book.epd", "book.txt", "book.pgn", "book"])
def test_epd_under_any_name_with_operations_counters_and_comments(tmp_path, name):
    board = "4k3/8/8/8/8/8/8/4K2R w K -"
    lines = [
        f'{board} bm O-O Zz9; id "a; b";',
        "",
        "# note",
        f"{board} 3 9 ;D1 15",
        f"{board} hmvc 4; fmvn 8;",
        f'"{board} 5 7",0.3',
        "x",
    ]
    (tmp_path / name).write_text("\r\n".join(lines), "utf-8-sig")
    found, [warning] = openings(tmp_path / name)
    assert found == {Opening(f"{board} {counts}") for counts in ("0 1", "3 9", "4 8", "5 7")}
    assert "Line 7: 'x' is not a FEN" in warning


def test_rights_that_cannot_exist_are_dropped(shared, tmp_path):
    (tmp_path / "a.fen").write_text("6k1/5ppp/8/8/8/8/5PPP/R5K1 w Q e6 0 1")
    for path in (shared / "faults" / "stale-rights-book.epd", tmp_path / "a.fen"):
        assert openings(path) == ({Opening("6k1/5ppp/8/8/8/8/5PPP/R5K1 w - - 0 1")}, [])


def test_a_flawed_tag_does_not_lose_an_opening_s_position(shared):
    found, _ = openings(shared / "faults" / "fen-lost-after-bad-tag.pgn")
    assert found == {Opening("4k3/8/8/8/8/8/4P3/4K3 w - - 0 1", ("e2e4",))}


def test_a_polyglot_book_gives_its_lines(tmp_path):
    lines = ["e4 e5 Nf3 Nc6 Bb5 Nf6 O-O", "e4 c5", "d4"]
    (tmp_path / "book.bin.gz").write_bytes(gzip.compress(polyglot(*lines)))
    found, warnings = openings(tmp_path / "book.bin.gz")
    reached = {str(Chess.setup(start).after(*moves)) for start, moves in found}
    assert (reached, warnings) == ({str(Chess.setup().after(*x.split())) for x in lines}, [])


def test_a_polyglot_book_that_goes_in_circles_ends(tmp_path):
    (tmp_path / "book.bin").write_bytes(polyglot("Nf3 Nf6 Ng1 Ng8"))
    [opening], _ = openings(tmp_path / "book.bin")
    assert opening.moves == ("g1f3", "g8f6", "f3g1")


@pytest.mark.parametrize(
    ("name", "data", "cause"),
    [
        ("book.abk", polyglot("e4 e5"), "A book is PGN, EPD, or Polyglot"),
        ("book.bin", polyglot("e4 e5")[:-1], "no Polyglot book, or it is cut short"),
        ("book.pgn", b"1. f3 e5 2. g4 Qh4#", r"Game 1: the game is already over \(checkmate"),
    ],
    ids=["misnamed", "short", "over"],
)
def test_a_useless_book_is_refused_with_the_cause(tmp_path, name, data, cause):
    (tmp_path / name).write_bytes(data)
    with pytest.raises(PlayoutError, match=f"{name}.*{cause}"):
        openings(tmp_path / name)


def test_any_game_has_books_of_positions(tmp_path):
    (tmp_path / "ten.txt").write_text("3 a\n\n4 b\n5 a\n")
    assert openings(tmp_path / "ten.txt", Ten)[0] == {Opening(x) for x in ("3 a", "4 b", "5 a")}
    maps = ["R..E\n...P", "R...E\n....P"]
    (tmp_path / "maps.txt").write_text("\n \n".join([*maps, "dash\ncellar"]))
    expected = {Opening(str(Escape.setup(text))) for text in [*maps, "dash", "cellar"]}
    assert openings(tmp_path / "maps.txt", Escape) == (expected, [])


def test_a_user_s_game_reads_its_books_by_its_hook(tmp_path):
    game = load_game(f"{EXAMPLES / 'nim_files.py'}:FiledNim")
    (tmp_path / "book").write_text("5\n0\n9\n")
    found, [warning] = openings(tmp_path / "book", game)
    assert found == {Opening(str(game(stones))) for stones in (5, 9)}
    assert "Line 2: the game is already over" in warning
