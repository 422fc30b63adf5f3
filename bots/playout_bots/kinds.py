"""From a spec to a bot."""

from playout.spec import Spec
from playout_bots.bot import Bot


def make_bot(spec: Spec) -> Bot:
    """The bot that a spec names. A spec from the network must pass `search_settings` first."""
    settings = spec.search_settings()
    if spec.kind == "random":
        from playout_bots.random_bot import RandomBot

        return RandomBot(settings)
    from playout_bots.search_bot import SearchBot

    return SearchBot(spec.kind, settings)


def check_spec(text: str) -> Spec:
    """The spec, if it names a bot that can be made here. Nothing is compiled or started."""
    spec = Spec.parse(text)
    spec.search_settings()
    return spec
