import pytest

from tests.support.club import Club
from tests.support.lichess import Lichess


@pytest.fixture
def lichess():
    with Lichess().running() as running:
        yield running


@pytest.fixture
def club(tmp_path, lichess):
    with Club(tmp_path, lichess_url=lichess.url) as running:
        yield running
