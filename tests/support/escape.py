"""Random escape games on small, crowded maps, where the odd cases come up often."""

from playout.games.escape import Escape

DUEL = ("runner", "pursuer")


def random_start(rng, seats=None, side=9):
    width, height = rng.randint(3, side), rng.randint(1, side)
    cells = rng.choices(".#", (1, rng.choice((0, 0.2, 0.5))), k=width * height)
    for index, letter in zip(rng.sample(range(len(cells)), 3), "RPE", strict=True):
        cells[index] = letter
    text = "\n".join("".join(cells[y * width : (y + 1) * width]) for y in range(height))
    options = {
        "blocks": rng.choice((0, 2, 8, 20)),
        "ticks": rng.choice((5, 20, 100)),
        "feints": rng.randint(0, 4),
    }
    return Escape.setup(text, options, seats or rng.choice((DUEL, ("runner",))))


def random_games(rng, games, seats=None, side=9):
    """Each position of each game with the move played there, which is None at the end."""
    for _ in range(games):
        position = random_start(rng, seats, side)
        while position.outcome() is None:
            move = rng.choice(position.legal())
            yield position, move
            position = position.play(move)
        yield position, None
