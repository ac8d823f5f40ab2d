import pytest

from metered import MeteredBoard


@pytest.fixture
def board():
    metered = MeteredBoard()
    yield metered
    metered.close()
