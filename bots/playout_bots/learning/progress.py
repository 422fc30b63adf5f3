"""How far a run has come, and its learning curve as a table and a picture."""

import csv
import io
from html import escape

from pydantic import BaseModel

WIDTH, HEIGHT, MARGIN = 720, 400, 64


class Rating(BaseModel):
    """One test of the latest nets."""

    minutes: float
    generation: int
    games: int
    strength: float
    """Elo over the untrained net. For a lone seat, the mean reward."""
    value_loss: float
    policy_loss: float
    is_best: bool


class Progress(BaseModel):
    seed: int
    generation: int = 0
    oldest: int = 1
    """The first generation in the replay buffer."""
    games: int = 0
    plies: int = 0
    steps: int = 0
    seconds: float = 0
    rated_plies: int = 0
    ratings: list[Rating] = []

    @property
    def best(self) -> Rating | None:
        return next((each for each in reversed(self.ratings) if each.is_best), None)


def table(ratings: list[Rating]) -> str:
    text = io.StringIO()
    writer = csv.DictWriter(text, list(Rating.model_fields), lineterminator="\n")
    writer.writeheader()
    writer.writerows(rating.model_dump() for rating in ratings)
    return text.getvalue()


def curve(ratings: list[Rating], title: str) -> str:
    """As SVG. A hollow point did not become the best."""
    strengths, longest = [each.strength for each in ratings], max(ratings[-1].minutes, 0.01)
    lowest, span = min(strengths), max(strengths) - min(strengths) or 1

    def place(across: float, up: float) -> tuple[int, int]:
        x, y = across * (WIDTH - 2 * MARGIN), up * (HEIGHT - 2 * MARGIN)
        return round(MARGIN + x), round(HEIGHT - MARGIN - y)

    def text(x: int, y: int, words: str, anchor: str = "middle") -> str:
        return f'<text x="{x}" y="{y}" text-anchor="{anchor}">{escape(words)}</text>'

    parts = [text(WIDTH // 2, 32, title), text(WIDTH // 2, HEIGHT - 14, "minutes")]
    for share in (0, 0.25, 0.5, 0.75, 1):
        x, y = place(share, share)
        parts.append(f'<path d="M{MARGIN} {y}H{WIDTH - MARGIN}" stroke="#e1dbcc"/>')
        parts.append(text(MARGIN - 8, y + 4, f"{lowest + share * span:.4g}", "end"))
        parts.append(text(x, HEIGHT - MARGIN + 22, f"{share * longest:.3g}"))
    points = [place(it.minutes / longest, (it.strength - lowest) / span) for it in ratings]
    line = " ".join(f"{x},{y}" for x, y in points)
    parts.append(f'<polyline points="{line}" fill="none" stroke="#3573cf" stroke-width="2"/>')
    for (x, y), rating in zip(points, ratings, strict=True):
        fill = "#3573cf" if rating.is_best else "#fff"
        parts.append(f'<circle cx="{x}" cy="{y}" r="4" fill="{fill}" stroke="#3573cf"/>')
    size = f'viewBox="0 0 {WIDTH} {HEIGHT}" font-family="sans-serif" font-size="13"'
    paper = f'<rect width="{WIDTH}" height="{HEIGHT}" fill="#fffefb"/>'
    return "\n".join(
        [f'<svg xmlns="http://www.w3.org/2000/svg" {size}>', paper, *parts, "</svg>\n"]
    )
