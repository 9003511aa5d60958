import os
from contextlib import ExitStack
from functools import cache
from pathlib import Path

import pytest
from hypothesis import settings

from parlor.hearing.encoder_file import ENCODER
from parlor.infra.settings import Settings
from parlor.speaking import voice

pytest.register_assert_rewrite("tests.support")

from tests.support.club import MODELS, Club  # noqa: E402
from tests.support.services import Services  # noqa: E402

settings.register_profile("seeded", derandomize=True, deadline=None, max_examples=60, database=None)
settings.register_profile("thorough", deadline=None, max_examples=3_000, database=None)
settings.load_profile(os.environ.get("HYPOTHESIS_PROFILE", "seeded"))


def pytest_addoption(parser):
    parser.addoption(
        "--cluster", action="store_true", help="Make every club two nodes on PostgreSQL and NATS."
    )


@pytest.fixture(scope="session")
def services():
    """PostgreSQL and NATS, for tests that do not stop them."""
    with Services() as running:
        yield running


@pytest.fixture(scope="session", autouse=True)
def every_club_a_cluster(request):
    if request.config.getoption("--cluster"):
        Club.services = request.getfixturevalue("services")


@pytest.fixture(scope="session")
def encoder():
    return ENCODER.obtain(Settings()).resolve()


@pytest.fixture(scope="session")
def models(encoder):
    """A folder with the speech model and the built-in voice."""
    for file in voice.FILES:
        file.obtain(Settings())
    return MODELS


def pytest_generate_tests(metafunc):
    if metafunc.definition.get_closest_marker("storage") and not metafunc.config.getoption(
        "--cluster"
    ):
        metafunc.parametrize("database", ["sqlite", "postgres"], indirect=True)


@pytest.fixture(autouse=True)
def database(request, monkeypatch):
    kind = getattr(request, "param", "sqlite")
    if kind == "postgres":
        monkeypatch.setattr(Club, "postgres", request.getfixturevalue("services").postgres)
    return kind


@pytest.fixture(scope="session")
def clubs(tmp_path_factory, models):
    with ExitStack() as stack:
        yield cache(
            lambda database: stack.enter_context(
                Club(tmp_path_factory.mktemp(database), model_dir=models)
            )
        )


@pytest.fixture
def club(clubs, database):
    """One server with the real model, for tests that do not stop it."""
    return clubs(database)


@pytest.fixture
def cases():
    folder = Path(__file__).parents[2] / "shared" / "cases"
    if not folder.is_dir():
        pytest.skip("the labelled cases are not beside this checkout, in ../shared")
    return folder
