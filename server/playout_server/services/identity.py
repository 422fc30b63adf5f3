"""Whom a `hello` makes of its sender."""

from dataclasses import dataclass

from playout.errors import PlayoutError, quoted
from playout.protocol.requests import Hello
from playout_server.names import clean_name, guest_name, new_id
from playout_server.permissions import Role, may_use_house_names, outranks
from playout_server.services.credentials import code_digest, digest, new_token, require_key
from playout_server.store.accounts import Account, Accounts
from playout_server.store.codes import Code, Codes


@dataclass
class Identities:
    accounts: Accounts
    codes: Codes
    key: str | None

    async def identify(self, hello: Hello, by_secret: Role | None) -> tuple[Account, str]:
        """The account and its token. A secret or a code serves in place of the key."""
        code = None if hello.code is None else await self._code(hello.code)
        token = hello.token
        if code and code.player:
            account, token = await self.accounts.with_id(code.player), None
        else:
            account = await self.accounts.holder_of(digest(token)) if token else None
        is_invited = code and code.purpose == "invitation"
        if not (by_secret or is_invited or (account and account.admitted)):
            require_key(hello, self.key)
        name = clean_name(hello.name)
        name = name if by_secret and may_use_house_names(by_secret) else guest_name(name)
        if account:
            _require_fit(account, hello, by_secret)
        if code and not await self.codes.use(code_digest(hello.code or "")):
            raise _bad_code()
        if account is None:
            token = new_token()
            account = await self.accounts.enrol(
                Account(new_id(), name, hello.kind, name), digest(token)
            )
        elif token is None:
            token = new_token()
            await self.accounts.add_device(digest(token), account.player)
        elif name not in (account.name, account.asked) and not (
            hello.keep_name or account.fixed_name
        ):
            account = await self.accounts.rename(account.player, name)
        return await self._admit(account, code) if code else account, token

    async def _code(self, typed: str) -> Code:
        if (code := await self.codes.find(code_digest(typed))) is None:
            raise _bad_code()
        return code

    async def _admit(self, account: Account, code: Code) -> Account:
        """An invitation takes no role away that was given before."""
        if code.role is None:
            return account
        keeps = account.admitted and outranks(Role(account.role), Role(code.role))
        role = account.role if keeps else code.role
        await self.accounts.update(account.player, role=role, admitted=True)
        return account._replace(role=role, admitted=True)


def _require_fit(account: Account, hello: Hello, by_secret: Role | None) -> None:
    if account.status != "active" and not by_secret:
        raise PlayoutError("The operator has banned you from this server.", "banned")
    if account.kind != hello.kind:
        message = (
            f"{quoted(account.name)} is a {account.kind}, and stays one. "
            f"To play as a {hello.kind}, choose another name."
        )
        raise PlayoutError(message, "wrong_kind")


def _bad_code() -> PlayoutError:
    return PlayoutError("That code is wrong, used or out of date.", "bad_code")
