import os
import shutil

import pytest

SEARCH_PATH = os.pathsep.join([os.environ.get("PATH", ""), "/usr/games", "/usr/sbin"])


def require(program):
    """The path of an outside program. Without it the test is skipped."""
    return shutil.which(program, path=SEARCH_PATH) or pytest.skip(f"{program} is not installed")
