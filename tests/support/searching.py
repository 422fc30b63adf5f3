"""Shorthands for tests of the search."""

from playout_bots import SearchBot, Turn


def bot_of(spec):
    return SearchBot(spec)


def think(bot, start, *moves, **details):
    """The bot's last report, for the position after these moves."""
    turn = Turn(start, moves, **details)
    position = start.after(*moves)
    move = bot.choose(position, turn)
    assert move in position.legal()
    assert move == turn.stats.candidates[0].move == turn.stats.pv[0]
    return turn.stats


def visits(stats):
    return {candidate.move: candidate.visits for candidate in stats.candidates}
