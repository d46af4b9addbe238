import secrets
from typing import Any

from accounts.actions import add_user
from accounts.models import User
from campaigns import actions
from campaigns.models import Member, Role
from characters import actions as characters
from characters.models import Kind


def demo_user(name: str) -> User:
    """An account with no password, which only a printed link opens."""
    return add_user(f"demo-{secrets.token_hex(4)}", display_name=name, is_demo=True)


def seat_players(gm: Member, *names: str) -> list[Member]:
    invite = actions.invite(gm, Role.PLAYER)
    players = [actions.accept_invite(demo_user(name), invite.code) for name in names]
    actions.revoke_invite(gm, invite)
    return players


def write_sheet(
    member: Member, name: str, sheet: dict[str, Any], kind: str = Kind.PC, hidden: bool = False
) -> int:
    character = characters.create_character(member, name, kind, hidden)
    characters.edit_sheet(member, character.pk, sheet)
    return character.pk
