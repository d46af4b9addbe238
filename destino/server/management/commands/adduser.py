from argparse import ArgumentParser
from typing import Any

from django.core.management.base import BaseCommand, CommandError
from django.db import transaction

from accounts.actions import add_user, create_token
from accounts.links import password_link
from destino.server.schema import migrate_if_behind
from rules.refusals import Refusal


class Command(BaseCommand):
    help = "Make an account, and print the link that sets its password."

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("name")
        parser.add_argument("--token", action="store_true", help="Print an API token as the last line.")
        parser.add_argument("--owner", action="store_true", help="Make the account an owner of the server.")

    def handle(self, *args: Any, name: str, token: bool, owner: bool, **options: Any) -> None:
        migrate_if_behind()
        try:
            with transaction.atomic():
                user = add_user(name, owner=owner)
                lines = [f"Open this link to set the password of {user.username}:", password_link(user)]
                if token:
                    _, secret = create_token(user, "adduser")
                    lines += ["API token, shown only this once:", secret]
        except Refusal as refusal:
            raise CommandError(refusal) from refusal
        self.stdout.write("\n".join(lines))
