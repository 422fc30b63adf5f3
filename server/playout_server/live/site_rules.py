"""The operator's rules, as they stand."""

from playout.client.connection import COME_BACK
from playout.errors import PlayoutError
from playout.protocol.admin import Configured
from playout.protocol.frames import encode
from playout.protocol.parts import SiteRules
from playout_server.live.notices import Notices, RulesChanged
from playout_server.live.players import OnlinePlayers
from playout_server.store.settings import RULES, SettingStore


class Rulebook:
    def __init__(self, store: SettingStore, online: OnlinePlayers, notices: Notices) -> None:
        self._store = store
        self._online = online
        self._notices = notices
        self.rules = SiteRules()
        notices.listen(RulesChanged, self._take)

    async def load(self) -> None:
        self.rules = SiteRules.model_validate_json(await self._store.get(RULES) or "{}")

    async def change(self, rules: SiteRules) -> None:
        await self._store.put(RULES, rules.model_dump_json())
        await self._notices.post(RulesChanged(rules=rules))

    def require_offered(self, game: str) -> None:
        if self.rules.games is not None and game not in self.rules.games:
            offered = ", ".join(self.rules.games) or "none"
            raise PlayoutError(f"{game} is not on offer here; these are: {offered}.", "not_allowed")

    def require_hints(self) -> None:
        if not self.rules.hints:
            raise PlayoutError("The operator has turned hints off.", "not_allowed")

    def _take(self, change: RulesChanged) -> None:
        before, self.rules = self.rules, change.rules
        news = encode(Configured(rules=self.rules))
        for caller in self._online.callers():
            caller.connection.send(news)
            if caller.is_guest and self.rules.guests != before.guests:
                caller.connection.close(COME_BACK, "Guests have another role now.")
