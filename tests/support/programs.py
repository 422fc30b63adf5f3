import os
import shutil
from pathlib import Path

import pytest

POSTGRES = map(str, sorted(Path("/usr/lib/postgresql").glob("*/bin"), reverse=True))
SEARCH_PATH = os.pathsep.join([*POSTGRES, os.environ.get("PATH", ""), "/usr/games", "/usr/sbin"])


def require(program):
    """The path of an outside program. Without it the test is skipped."""
    return shutil.which(program, path=SEARCH_PATH) or pytest.skip(f"{program} is not installed")
