import logging
import os
import sys
from contextlib import suppress
from functools import partial
from ipaddress import ip_address
from typing import Any

from django.conf import settings
from django.core.management import CommandError, CommandParser
from django.db import connection, connections
from django.urls import reverse
from django.utils.translation import gettext as _

from tournaments.accounts import services
from tournaments.accounts.services import Purpose
from tournaments.addresses import wifi
from tournaments.club.demo import build_demo
from tournaments.laptop.awake import start_keeping_awake
from tournaments.laptop.backups.making import back_up_if_due
from tournaments.laptop.backups.scheduler import start_backups
from tournaments.laptop.database import prepare_database, put_away
from tournaments.management import console, embedded, server
from tournaments.models import User
from tournaments.publishing.quitting import send_what_waits
from tournaments.web import notes
from tournaments.web.qr import qr_text

logger = logging.getLogger(__name__)


class Command(console.Command):
    help = "Bring the database up to date, then serve the site."

    def add_arguments(self, parser: CommandParser) -> None:
        parser.allow_abbrev = False  # the console script looks for "--demo" in full
        where = parser.add_mutually_exclusive_group()
        where.add_argument("--host", default="127.0.0.1", help="default: %(default)s")
        where.add_argument("--lan", action="store_true", help="let phones on this network connect")
        parser.add_argument("--port", type=int, default=8000, help="default: %(default)s")
        parser.add_argument("--workers", type=int, default=1, help="web processes; default: 1")
        parser.add_argument(
            "--demo", action="store_true", help="show an invented club, apart from your own data"
        )

    def handle(
        self, *, host: str, port: int, workers: int, lan: bool, demo: bool, **options: Any
    ) -> None:
        if demo and not settings.DEMO:
            raise CommandError(_("Start the demo with: briscola-club serve --demo"))
        if workers < 1:
            raise CommandError(_("--workers must be 1 or more."))
        address = server.claim("0.0.0.0" if lan else host, port)
        if lan or not (ip_address(address).is_loopback or settings.PUBLIC_URL):
            allow_host("*")  # a laptop's address changes with the network that it joins
        elif ip_address(address).is_loopback:
            allow_host(address)

        prepare_database()
        log_start(address, port, workers)
        try:
            back_up_if_due()
        except CommandError as error:  # a full disk is no reason to call off the evening
            self.stderr.write(_("No automatic backup was made.") + f" {error}")
        welcome = welcome_text(settings.PUBLIC_URL or local_url(address, port))
        if lan:
            welcome = f"{phones_text(port, self.stdout.encoding)}\n\n{welcome}"
        connections.close_all()  # a connection must not be shared with forked workers

        def announce() -> None:
            self.stdout.write(welcome)
            self.stdout.flush()

        with suppress(OSError):
            notes.write(notes.RUNNING, port=port)  # for `open`
        if workers == 1 or sys.platform == "win32":  # where Granian has no more in any case
            with (
                embedded.asked_to_stop() as stop,
                embedded.serving(address, port, warn=self.stderr.write),
            ):
                if lan or sys.platform == "win32":
                    start_keeping_awake()
                announce()
                while not stop.wait(0.5):
                    pass
        else:
            in_worker = partial(start_helpers, in_the_room=lan)
            server.run(address, port, workers, on_start=announce, in_worker=in_worker)
            if unsent := send_what_waits():
                self.stderr.write(unsent)
            put_away()


def start_helpers(in_the_room: bool) -> None:
    start_backups()
    if in_the_room:
        start_keeping_awake()


def log_start(address: str, port: int, workers: int) -> None:
    logger.info(
        "Starting release %s on %s port %s; web processes: %s; database: %s; jobs: %s",
        settings.RELEASE,
        address,
        port,
        workers,
        connection.display_name,
        "on workers" if settings.REDIS_URL else "in the web process",
    )
    if connection.vendor != "sqlite" and not os.environ.get("SECRET_KEY"):
        logger.warning(
            "SECRET_KEY is not set, so this machine uses a key of its own. "
            "If several serve this database, give them all the same SECRET_KEY."
        )


def allow_host(host: str) -> None:
    settings.ALLOWED_HOSTS.append(host)
    # Where workers are spawned and not forked, they read the settings afresh.
    os.environ["BRISCOLA_ALLOWED_HOSTS"] = ",".join(settings.ALLOWED_HOSTS)


def local_url(address: str, port: int) -> str:
    ip = ip_address(address)
    if ip.version == 6:
        return f"http://[{'::1' if ip.is_unspecified else ip}]:{port}"
    return f"http://{'127.0.0.1' if ip.is_unspecified else ip}:{port}"


def phones_text(port: int, encoding: str | None) -> str:
    address = wifi.room_address()
    if not (address or settings.PUBLIC_URL):
        return _("This computer is not on a network. For phones, connect it to Wi-Fi or a hotspot.")
    url = f"{settings.PUBLIC_URL or f'http://{address}:{port}'}/"
    line, code = _("Phones on the same Wi-Fi can open %(address)s") % {"address": url}, qr_text(url)
    try:
        code.encode(encoding or "utf-8")
    except UnicodeEncodeError:  # output sent to a file on Windows
        return line
    return f"{code}\n{line}"


def welcome_text(url: str) -> str:
    lines = [_("Briscola Club is at %(address)s") % {"address": f"{url}/"}]
    lines += [_("Its data is in %(folder)s") % {"folder": settings.DATA_DIR}, ""]
    if settings.DEMO:
        key = services.create_link(Purpose.SIGN_IN, demo_organiser())
        lines += [_("To sign in as the demo's organiser, open this link. It works once:")]
        lines += [f"  {url}{reverse('login_by_link', args=[key])}", ""]
    elif services.needs_setup():
        key = services.create_link(Purpose.SETUP)
        lines += [_("To create your club and your account, open this link. It works once:")]
        lines += [f"  {url}{reverse('setup', args=[key])}", ""]
    return "\n".join([*lines, _("Press Ctrl-C to stop.")])


def demo_organiser() -> User:
    return User.objects.order_by("date_joined").first() or build_demo()
