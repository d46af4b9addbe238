"""What the coming of a turn does. For use inside an action."""

from campaigns.models import Member
from scenes import stances
from scenes.actions.effects import carry_out


def begin_turns(member: Member) -> None:
    """After anything that can bring someone's turn."""
    carry_out(member, stances.ended_by_turns(member))
