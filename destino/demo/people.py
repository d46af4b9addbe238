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
    # What the log shows is a step of its own, or undoing that line would blank the whole sheet.
    played = {key for key, field in character.sheet.fields.items() if field.in_play and key in sheet}
    characters.edit_sheet(member, character.pk, {key: sheet[key] for key in sheet if key not in played})
    if played:
        characters.edit_sheet(member, character.pk, {key: sheet[key] for key in sheet if key in played})
    return character.pk
