"""A game's symmetries, as permutations of its moves.

A symmetry turns any game from the start into another with the same result. So training replays
each game's images, and never needs to know what a symmetry does to a field.
"""

from collections.abc import Mapping, Sequence

from playout.errors import PlayoutError
from playout.game import CHANCE, Game
from playout.once.rules import Rules

Permutation = tuple[int, ...]
MOST_SYMMETRIES = 16


def permutations(game: type[Rules]) -> list[Permutation]:
    """The identity, and then all that the declared symmetries make together."""
    if isinstance(game.symmetries, str | Mapping):
        raise PlayoutError(f'{game.id} needs a tuple of symmetries, such as ("mirror",).')
    declared = [_permutation(game, symmetry) for symmetry in game.symmetries]
    group = [tuple(range(len(game.moves)))]
    for known in group:
        for step in declared:
            if (image := tuple(step[move] for move in known)) not in group:
                group.append(image)
        if len(group) > MOST_SYMMETRIES:
            raise PlayoutError(f"The symmetries of {game.id} make more than {MOST_SYMMETRIES}.")
    return group


def _permutation(game: type[Rules], symmetry: str | Mapping[str, str]) -> Permutation:
    try:
        if isinstance(symmetry, Mapping):
            images = [symmetry.get(move, move) for move in game.moves]
        elif grid := game.main_grid():
            images = [grid.image_of(move, symmetry) for move in game.moves]
        else:
            raise ValueError("without a grid, a symmetry is a dict from moves to their images")
        if sorted(images) != sorted(game.moves):
            raise ValueError("each move must be the image of one move")
    except ValueError as error:
        raise PlayoutError(f"Bad symmetry in {game.id}: {error}.") from None
    return tuple(game._numbers[image] for image in images)


def broken_image(start: Game, moves: Sequence[str]) -> str | None:
    """Each image of a game from the usual start must have the same choices and result."""
    if not isinstance(start, Rules) or start != start.first():
        return None
    for permutation in permutations(type(start))[1:]:
        images = {move: start.moves[at] for move, at in zip(start.moves, permutation, strict=True)}
        position = image = start
        for ply, move in enumerate([*moves, None]):
            if _choices(position, images) != _choices(image, {}):
                line = " ".join(images[made] for made in moves[:ply]) or "no move"
                return f"after {line}, the image of this game differs from it"
            if move is not None:
                position, image = position.play(move), image.play(images[move])
    return None


def _choices(position: Game, images: Mapping[str, str]) -> object:
    if outcome := position.outcome():
        return outcome.rewards
    moves, turn = [images.get(move, move) for move in position.legal()], position.turn()
    odds = position.chances() if turn == CHANCE else [1] * len(moves)
    return turn, {move: round(share, 9) for move, share in zip(moves, odds, strict=True)}
