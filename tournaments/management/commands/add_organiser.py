from typing import Any

from django.conf import settings
from django.core.exceptions import ValidationError
from django.core.management import BaseCommand, CommandError, CommandParser
from django.urls import reverse

from tournaments.management.database import prepare_database
from tournaments.services import accounts
from tournaments.services.accounts import Purpose

DEFAULT_URL = "http://127.0.0.1:8000"


class Command(BaseCommand):
    help = "Make someone an organiser of a club, creating either as needed, or reset a password."

    def add_arguments(self, parser: CommandParser) -> None:
        parser.add_argument("username")
        parser.add_argument("--club", required=True, metavar="NAME")
        parser.add_argument(
            "--token", action="store_true", help="print a new API token as the last line"
        )

    def handle(self, *, username: str, club: str, token: bool, **options: Any) -> None:
        prepare_database()
        try:
            user = accounts.add_organiser(username, club)
        except ValidationError as error:
            subject = "username" if "username" in error.message_dict else "club's name"
            raise CommandError(f"Check the {subject}. {' '.join(error.messages)}") from error

        self.stdout.write(f"{user.username} is an organiser of {club.strip()}.")
        if not (token and user.has_usable_password()):
            path = reverse("choose_password", args=[accounts.create_link(Purpose.PASSWORD, user)])
            self.stdout.write("To choose a password, open this link. It works once:")
            self.stdout.write(f"  {settings.PUBLIC_URL or DEFAULT_URL}{path}")
        if token:
            self.stdout.write("API token, shown only now:")
            self.stdout.write(accounts.create_token(user, "add_organiser"))
