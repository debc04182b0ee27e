"""The writers' queue. A turn that was never given back would stall each later write."""

import sqlite3
from contextlib import closing

import pytest
from django.db import OperationalError, connections, transaction

from briscola_club.sqlite.base import DatabaseWrapper, _queue


@pytest.fixture
def own(tmp_path, django_db_blocker):
    options = {"transaction_mode": "IMMEDIATE", "timeout": 0}
    where = {"NAME": tmp_path / "own.sqlite3", "OPTIONS": options}
    connections["own"] = DatabaseWrapper(connections["default"].settings_dict | where, "own")
    with django_db_blocker.unblock(), closing(connections["own"]) as connection:
        yield connection
    del connections["own"]


def test_a_turn_ends_before_the_jobs_that_follow_its_commit(own):
    held = []
    with transaction.atomic("own"):
        transaction.on_commit(lambda: held.append(_queue.locked()), "own")
        held.append(_queue.locked())
    assert held == [True, False]


def test_a_turn_ends_with_a_failed_transaction(own):
    with pytest.raises(OperationalError), transaction.atomic("own"):
        own.cursor().execute("SELECT * FROM nothing")
    assert not _queue.locked()


def test_a_turn_ends_when_the_connection_is_closed(own):
    with transaction.atomic("own"):
        own.close()
    assert not _queue.locked()


def test_a_turn_ends_when_another_process_has_the_database(own):
    with closing(sqlite3.connect(own.settings_dict["NAME"])) as other:
        other.execute("BEGIN IMMEDIATE")
        with pytest.raises(OperationalError, match="locked"), transaction.atomic("own"):
            pass
    assert not _queue.locked()
