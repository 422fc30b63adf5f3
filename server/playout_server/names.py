"""Names and ids: short text that everyone gets to see."""

import secrets
import unicodedata

from playout.errors import PlayoutError
from playout.protocol.requests import MAX_NAME_LENGTH

ID_LETTERS = "0123456789abcdefghjkmnpqrstvwxyz"


def plain(text: str) -> str:
    """On one line, without control characters or invisible ones."""
    visible = "".join(letter for letter in text if letter.isprintable() or letter.isspace())
    return " ".join(unicodedata.normalize("NFC", visible).split())


def clean_name(text: str) -> str:
    if name := plain(text).lstrip("@ ")[:MAX_NAME_LENGTH].rstrip():
        return name
    raise PlayoutError("A name needs at least one visible character.", "bad_name")


def name_key(name: str) -> str:
    """The same for names that differ only in case or in the form of their letters."""
    return unicodedata.normalize("NFKC", name).casefold()


def with_suffix(name: str, number: int) -> str:
    suffix = f"-{number}" if number > 1 else ""
    return name[: MAX_NAME_LENGTH - len(suffix)] + suffix


def new_id() -> str:
    """60 random bits: for an unlisted match, its id is the invitation."""
    return id_from(secrets.token_bytes(12))


def id_from(entropy: bytes) -> str:
    return "".join([ID_LETTERS[byte % 32] for byte in entropy[:12]])
