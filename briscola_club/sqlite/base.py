import threading

from django.db.backends.sqlite3 import base

QUEUE_SECONDS = 5  # after which a writer takes its chances with SQLite's own waiting

_queue = threading.Lock()


class DatabaseWrapper(base.DatabaseWrapper):
    """A process's writers queue for the database.

    SQLite has a waiting writer sleep and try again, so newcomers can overtake it for seconds.
    It still does the locking: the queue only decides who asks next.
    """

    has_turn = False

    def set_autocommit(
        self, autocommit: bool, force_begin_transaction_with_broken_autocommit: bool = False
    ) -> None:
        if autocommit:
            self._end_turn()  # first, since what follows runs the `on_commit` hooks
        elif not self.has_turn:
            self.has_turn = _queue.acquire(timeout=QUEUE_SECONDS)
        try:
            super().set_autocommit(autocommit, force_begin_transaction_with_broken_autocommit)
        except BaseException:
            self._end_turn()
            raise

    def close(self) -> None:
        self._end_turn()
        super().close()

    def _end_turn(self) -> None:
        if self.has_turn:
            self.has_turn = False
            _queue.release()
