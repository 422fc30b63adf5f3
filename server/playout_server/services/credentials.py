"""What a `hello` proves."""

import hashlib
import hmac
import re
import secrets
import unicodedata

from playout.errors import PlayoutError
from playout.protocol.requests import Hello
from playout_server.names import new_id
from playout_server.permissions import Role

AS_DIGITS = str.maketrans("oil", "011")


def new_token() -> str:
    return secrets.token_urlsafe(32)


def digest(secret: str) -> bytes:
    """Tokens are long and random, so a fast hash protects them as well as a slow one would."""
    return hashlib.sha256(secret.encode(errors="replace")).digest()


def new_code() -> str:
    """One that a person can type."""
    return "-".join(re.findall("....", new_id()))


def code_digest(typed: str) -> bytes:
    """Case, spaces, dashes and letters that pass for digits make no difference."""
    letters = unicodedata.normalize("NFKC", typed).lower().translate(AS_DIGITS)
    return digest("".join(filter(str.isalnum, letters)))


def same_secret(given: str | None, expected: str) -> bool:
    return given is not None and hmac.compare_digest(digest(given), digest(expected))


def require_key(hello: Hello, key: str | None) -> None:
    if key and not same_secret(hello.key, key):
        problem = "That key is wrong" if hello.key else "This server requires a key"
        raise PlayoutError(f"{problem}; its operator has it.", "bad_key")


def role_by_secret(hello: Hello, house_secret: str) -> Role | None:
    if hello.secret is not None:
        if hello.kind != "bot" or not same_secret(hello.secret.strip(), house_secret):
            raise PlayoutError("A house bot needs this server's house secret.", "bad_secret")
        return Role.HOUSE_BOT
    if hello.operator_secret is not None:
        if not same_secret(hello.operator_secret.strip(), house_secret):
            raise PlayoutError("The operator needs this server's house secret.", "bad_secret")
        return Role.OPERATOR
    return None
