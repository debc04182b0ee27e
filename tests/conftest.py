import pytest

from tests.factories import make_club, make_organiser

pytest_plugins = ["tests.servers.fixtures"]


@pytest.fixture
def db(transactional_db):
    """Real commits everywhere, since jobs run after one."""


@pytest.fixture
def club(db):
    return make_club()


@pytest.fixture
def organiser(club):
    return make_organiser(club)


@pytest.fixture
def desk(client, organiser):
    """A client signed in as the club's organiser."""
    client.force_login(organiser, backend="django.contrib.auth.backends.ModelBackend")
    return client
