"""The colours that all screens share."""

from textual.theme import Theme

BACKGROUND = "#14171c"
SURFACE = "#1d222a"
LINE = "#39424f"
MUTED = "#8b95a5"
TEXT = "#e3e7ee"
BLUE = "#62a8f5"
GREEN = "#5fc98a"
AMBER = "#f0b84f"
RED = "#f0716b"
HINT = "#e070d8"

THEME = Theme(
    name="playout",
    primary=BLUE,
    secondary=LINE,
    accent=AMBER,
    success=GREEN,
    warning=AMBER,
    error=RED,
    foreground=TEXT,
    background=BACKGROUND,
    surface=SURFACE,
    panel=SURFACE,
    variables={
        "footer-key-foreground": BLUE,
        "footer-description-foreground": MUTED,
        "scrollbar": LINE,
        "scrollbar-background": BACKGROUND,
        "block-cursor-background": LINE,
        "block-cursor-foreground": TEXT,
    },
)


def value_colour(value: float) -> str:
    """Green for a good win rate, blue for an even one, red for a bad one."""
    return GREEN if value > 0.6 else RED if value < 0.4 else BLUE
