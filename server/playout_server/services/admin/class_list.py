"""The names on a class list: one on each line, or a table as a spreadsheet saves or copies it."""

import csv
import io
import re

from playout.errors import PlayoutError
from playout.files import as_text
from playout.protocol.admin import MAX_PUPILS
from playout_server.names import clean_name, plain

DELIMITERS = "\t;,"
TITLE_ROWS = 6
WORKBOOKS = (b"PK\x03\x04", b"\xd0\xcf\x11\xe0", b"%PDF-")
OF_A_PUPIL = r"(?:(?:student|pupil|learner|player)s?)?"
GIVEN = re.compile(OF_A_PUPIL + r"(?:first|given|fore|vor)(?:name)?|prénom|nombre|voornaam")
FAMILY = re.compile(OF_A_PUPIL + r"(?:last|family|sur|nach)(?:name)?|apellidos?|achternaam")
WHOLE = re.compile(OF_A_PUPIL + r"(?:(?:full|display)?names?|nom|naam)?")
"""Beside a column of given names, such a column holds the family names."""


def read_class_list(content: bytes) -> list[str]:
    if content.startswith(WORKBOOKS):
        raise _bad_list("is a workbook or a document. Save it as CSV, or paste the names")
    rows = _rows(as_text(content))
    if (header := _header_in(rows)) is not None:
        columns, pupils = _named_columns(rows[header]), rows[header + 1 :]
        parts = [[row[column] for column in columns if column < len(row)] for row in pupils]
    else:
        parts = list(map(_name_cells, rows))
    names = [name for name in map(" ".join, parts) if any(map(str.isalnum, name))]
    if not names:
        raise _bad_list("holds no name")
    if len(names) > MAX_PUPILS:
        raise _bad_list(f"has {len(names):,} names, and the limit is {MAX_PUPILS}")
    return list(map(clean_name, names))


def _rows(text: str) -> list[list[str]]:
    text = re.sub(r"\Asep=.\n", "", text)
    delimiter = max(DELIMITERS, key=re.sub(r'"[^"]*"', "", text).count)
    try:
        rows = list(csv.reader(io.StringIO(text), delimiter=delimiter, skipinitialspace=True))
    except csv.Error as error:
        raise _bad_list(f"is no CSV ({error})") from None
    return [cells for row in rows if any(cells := list(map(plain, row)))]


def _header_in(rows: list[list[str]]) -> int | None:
    """It may stand below a title. There it takes more than a word that could be a pupil's name."""
    for number, row in enumerate(rows[:TITLE_ROWS]):
        if _named_columns(row) and (not number or len(row) > 1 or "name" in row[0].lower()):
            return number
    return None


def _named_columns(header: list[str]) -> list[int]:
    """Empty if the row is no header."""
    titles = ["".join(filter(str.isalpha, cell.casefold())) for cell in header]
    given, family, whole = (
        [column for column, title in enumerate(titles) if title and kind.fullmatch(title)][:1]
        for kind in (GIVEN, FAMILY, WHOLE)
    )
    if any(
        character.isdigit() for column in given + family + whole for character in header[column]
    ):
        return []  # "Pupil 1" is a name.
    return given + (family or whole) if given else whole + family


def _name_cells(row: list[str]) -> list[str]:
    """Numbers, classes and addresses are left out, unless there is nothing else."""
    words = [cell for cell in row if cell and not re.search(r"[\d@]", cell)]
    return words or [cell for cell in row if re.search(r"[^\W\d]", cell)][:1] or row[:1]


def _bad_list(problem: str) -> PlayoutError:
    return PlayoutError(f"The class list {problem}.", "bad_file")
