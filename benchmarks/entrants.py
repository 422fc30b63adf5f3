"""Students' bots: a sound one, and the ways to be broken."""

BOT = """\
import ctypes, os, random, subprocess, sys, time
from playout_bots import Bot

{top}

class Mine(Bot):
    def choose(self, position, turn):
        {move}
        return random.choice(position.legal())
"""


def bot(move: str = "pass", top: str = "") -> str:
    return BOT.format(move=move, top=top)


SOUND = bot()
BROKEN = {
    "syntax": ("def choose(:\n", "crash"),
    "raises": (bot("1 / 0"), "crash"),
    "segfault": (bot("ctypes.string_at(0)"), "crash"),
    "asks": (bot("input('Your move? ')"), "crash"),
    "hangs_in_c": (bot("subprocess.Popen(['sleep', '987']); 9**9**9**9"), "timeout"),
    "hangs_at_start": (bot(top="time.sleep(987)"), "timeout"),
    "floods": (bot("while True: print('x' * 9999)"), "flood"),
    "illegal": (bot("return 'z9'"), "illegal move"),
    "greedy": (bot("bytearray(2**31)"), "out of memory"),
    "no_bot": ("print('hello')\n", "crash"),
}
"""Name → the file, and the reason for which it forfeits."""
