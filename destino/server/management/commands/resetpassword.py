from argparse import ArgumentParser
from typing import Any

from django.core.management.base import BaseCommand, CommandError

from accounts.links import password_link
from accounts.models import User
from destino.server.schema import migrate_if_behind


class Command(BaseCommand):
    help = "Print a link that sets a new password for an account."

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("name")

    def handle(self, *args: Any, name: str, **options: Any) -> None:
        migrate_if_behind()
        try:
            user = User.objects.get_by_natural_key(name)
        except User.DoesNotExist:
            raise CommandError(f"There is no account named {name}.") from None
        self.stdout.write(f"Open this link to set a new password for {user.username}:\n{password_link(user)}")
