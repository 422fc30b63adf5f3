import pytest

from support.compose import Stack


@pytest.fixture
def compose(tmp_path):
    """Makes a stack from the variables that an operator would put in .env."""
    stacks = []

    def compose(**variables):
        stacks.append(Stack(tmp_path, variables))
        return stacks[-1]

    yield compose
    for stack in stacks:
        stack.kill()
