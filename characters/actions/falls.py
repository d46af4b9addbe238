"""Tells the table when a character falls or gets up. For use inside an action."""

from campaigns.models import Member
from campaigns.writing import writing_of
from characters import events
from characters.events.common import record_about
from characters.models import Character


def tell_fall(member: Member, character: Character, reason: str, *, ruled: bool) -> None:
    """With no reason, they are up again."""
    kind = events.FELL if reason else events.ROSE
    if writing_of(member).undoing:
        _strike_out_last(member, character, unless=kind.key)
    record_about(member, character, kind, {"reason": reason, **({"ruled": True} if ruled else {})})


def _strike_out_last(member: Member, character: Character, unless: str) -> None:
    """Without the blow that is taken back, a later one would not have felled them."""
    told = member.campaign.events.filter(
        subject=character.key, kind__in=[events.FELL.key, events.ROSE.key], undone=False, undoing=False
    )
    if (last := told.order_by("number").last()) and last.kind != unless:
        last.undone = True
        last.save(update_fields=["undone"])
