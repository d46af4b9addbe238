"""Which saved rolls a member may use, and what one is made of."""

from django.db.models import Q, QuerySet
from django.utils.translation import gettext_lazy as _
from django.utils.translation import pgettext_lazy

from campaigns.models import Member
from characters.models import Character, SavedRoll
from rules.dice.limits import MAX_TYPED
from rules.inputs import Flag, Text
from rules.refusals import NotFound

MAX_SAVED_ROLLS = 30  # of one member, or on one sheet

NAME = Text("name", pgettext_lazy("of a thing", "Name"), limit=60, required=True)
EXPRESSION = Text(
    "expression",
    _("Dice"),
    hint=_("Such as 2d6+1. On a sheet, type @ for its numbers."),
    limit=MAX_TYPED,
    required=True,
)
HIDDEN = Flag("hidden", _("GM only"))
INPUTS = (NAME, HIDDEN, EXPRESSION)  # the dice last, above their odds


def saved_rolls_for(member: Member) -> QuerySet[SavedRoll]:
    """The member's own, and those on the sheets that they run."""
    run = member.campaign.characters.run_by(member).filter(deleted=False)
    return _present(member).filter(Q(member=member) | Q(character__in=run))


def saved_rolls_of(member: Member, character: Character | None) -> QuerySet[SavedRoll]:
    """Those on a sheet that the member runs, or else the member's own."""
    return _present(member).filter(Q(character=character) if character else Q(member=member))


def usable(member: Member, roll_id: int) -> SavedRoll:
    roll = _present(member).exclude(character__deleted=True).filter(pk=roll_id).first()
    if roll is None or not roll.is_known_to(member):
        raise NotFound
    return roll


def _present(member: Member) -> QuerySet[SavedRoll]:
    present = member.campaign.savedroll_set.filter(gone=False)
    return present.select_related("character").order_by("pk")
