import functools
import warnings

import pytest

from tilefolio.common.errors import InputWarning
from tilefolio.solver import describe, load_puzzle


@pytest.fixture(scope="session")
def shapes():
    return functools.cache(lambda name: describe(load_puzzle(name)))


@pytest.fixture
def typed(tmp_path):
    """typed(text) is the puzzle in a file with that text."""

    def load(text):
        (tmp_path / "puzzle.yaml").write_text(text, "utf-8")
        with warnings.catch_warnings():
            warnings.simplefilter("ignore", InputWarning)
            return load_puzzle(tmp_path / "puzzle.yaml")

    return load
