import secrets

from accounts.actions import add_user
from accounts.models import User
from campaigns import actions
from campaigns.models import Member, Role


def demo_user(name: str) -> User:
    """An account with no password, which only a printed link opens."""
    return add_user(f"demo-{secrets.token_hex(4)}", display_name=name, is_demo=True)


def seat_players(gm: Member, *names: str) -> list[Member]:
    invite = actions.invite(gm, Role.PLAYER)
    players = [actions.accept_invite(demo_user(name), invite.code) for name in names]
    actions.revoke_invite(gm, invite)
    return players
