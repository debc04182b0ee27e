import pytest

from tests.api.client import Api


@pytest.fixture
def api(organiser):
    return Api(organiser)


@pytest.fixture
def visitor(db):
    return Api()
