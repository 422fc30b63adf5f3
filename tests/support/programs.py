import shutil

import pytest
from outside_servers import SEARCH_PATH


def require(program):
    """The path of an outside program. Without it the test is skipped."""
    return shutil.which(program, path=SEARCH_PATH) or pytest.skip(f"{program} is not installed")
