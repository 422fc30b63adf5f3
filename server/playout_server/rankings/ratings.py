"""Ratings, worked out from the stored results of rated matches in the order that they ended.

They are brought up to date when someone asks, so play never waits for them and a crash loses none.
"""

import asyncio
import hashlib
from collections import defaultdict
from statistics import fmean

from playout.levels import TOP_LEVEL, level_spec
from playout.protocol.parts import Occupant
from playout.protocol.players import RatingHistory
from playout.protocol.replies import Snapshot
from playout.protocol.standings import Leaderboard, Rating
from playout_server.store.database import Finished
from playout_server.store.ratings import Mark, RatingPoint, RatingStore, Skill
from playout_server.store.sides import HOUSE, house_subject, subject_of

PAGE, SHOWN = 200, 100
START, START_DEVIATION = 1500, 350
BETA = 123
"""With this, a lead of 400 between two settled players means odds of ten to one, as in Elo."""
DRIFT = 4
"""Added to the deviation for each game, so that a rating can follow a player who improves."""

PLACE_BITS = 40
PUZZLE = "puzzle"
TOP_SPEC = level_spec(TOP_LEVEL)

Skills = dict[tuple[str, str], Skill]


class Ratings:
    def __init__(self, store: RatingStore) -> None:
        self._store = store
        self._updating = asyncio.Lock()

    async def of(self, subject: str) -> list[RatingHistory]:
        await self._update()
        return [
            RatingHistory(
                game=skill.game,
                games=skill.games,
                deviation=round(skill.sigma, 1),
                ratings=await self._store.history(skill),
            )
            for skill in await self._store.skills([subject])
        ]

    async def leaderboard(self, game: str, offset: int = 0) -> Leaderboard:
        version = await self._update()
        best = await self._store.best_skills(game, offset, SHOWN + 1)
        return Leaderboard(
            game=game,
            ratings=[_shown(skill) for skill in best[:SHOWN]],
            next=offset + SHOWN if len(best) > SHOWN else None,
            version=version,
        )

    async def _update(self) -> int:
        """Returns a number that changes with any rating. Other servers may be at it too."""
        async with self._updating:
            mark = await self._store.mark()
            place = mark.place
            while page := await self._store.rated_results(place, PAGE):
                is_saved = await self._take_in(page, mark)
                before, mark = mark, await self._store.mark()
                # Results that rate nobody leave the mark where it was.
                place = page[-1].place if is_saved and mark == before else mark.place
        return (mark.annulments << PLACE_BITS) + mark.place

    async def _take_in(self, page: list[Finished], mark: Mark) -> bool:
        matches = await asyncio.to_thread(_read, page)
        wanted = {side.subject for _, match in matches for side in _sides(match)}
        skills = {(skill.game, skill.subject): skill for skill in await self._store.skills(wanted)}
        points = await asyncio.to_thread(_rate_all, matches, skills)
        return await self._store.save_skills(list(skills.values()), points, mark)


def _read(page: list[Finished]) -> list[tuple[int, Snapshot]]:
    return [(result.place, Snapshot.model_validate_json(result.snapshot)) for result in page]


def house_name(subject: str) -> str:
    """A house bot's spec, as the lobby spells it."""
    return TOP_SPEC if subject == house_subject(TOP_SPEC) else subject.removeprefix(HOUSE)


def _newcomer(game: str, who: Occupant) -> Skill:
    subject, name, kind = subject_of(who), who.name, str(who.kind)
    if spec := (who.name if who.house else who.spec):
        name, kind = (
            house_name(subject) if "level" in spec else subject.removeprefix(HOUSE),
            "house",
        )
    return Skill(game, subject, name, kind, START, START_DEVIATION, 0, 0)


def _sides(match: Snapshot) -> dict[Skill, float]:
    """Those who took part, as newcomers, with their scores. Nobody gains by playing alone."""
    if not match.outcome or not match.outcome.scores:
        return {}
    # By subject, since one player may have taken two seats under two names.
    newcomers, scores = {}, defaultdict(list)
    for seat, who in match.seats.items():
        if who:
            side = _newcomer(match.game, who)
            newcomers[side.subject] = side
            scores[side.subject].append(match.outcome.scores[seat])
    sides = {side: fmean(scores[subject]) for subject, side in newcomers.items()}
    if len(match.seats) == 1:
        # The start is the opponent, and earns a rating of its own, as a chess puzzle does.
        start = hashlib.sha256(f"{match.start} {match.options}".encode()).hexdigest()
        puzzle = Skill(match.game, f"{PUZZLE} {start}", "", PUZZLE, START, START_DEVIATION, 0, 0)
        sides[puzzle] = 1 - sum(sides.values())
    return sides if len(sides) > 1 else {}


def _rate_all(matches: list[tuple[int, Snapshot]], skills: Skills) -> list[RatingPoint]:
    from openskill.models import PlackettLuce  # Slow to import, and most servers never need it.

    # The default `gamma` slows the fall of the deviation, which only games of many players need.
    model = PlackettLuce(mu=START, sigma=START_DEVIATION, beta=BETA, tau=DRIFT, gamma=lambda *_: 1)
    points = []
    for place, match in matches:
        if not (sides := _sides(match)):
            continue
        before = [skills.get((side.game, side.subject), side) for side in sides]
        teams = [[model.rating(skill.mu, skill.sigma)] for skill in before]
        after = model.rate(teams, scores=list(sides.values()))
        for side, old, [new] in zip(sides, before, after, strict=True):
            skills[side.game, side.subject] = side._replace(
                mu=new.mu, sigma=new.sigma, games=old.games + 1, place=place
            )
            points.append(
                RatingPoint(side.subject, side.game, old.games + 1, match.created, new.mu)
            )
    return points


def _shown(skill: Skill) -> Rating:
    house = skill.kind == "house"
    return Rating(
        name=skill.name,
        kind="human" if skill.kind == "human" else "bot",
        house=house,
        player=None if house else skill.subject,
        rating=round(skill.mu, 1),
        deviation=round(skill.sigma, 1),
        games=skill.games,
    )
