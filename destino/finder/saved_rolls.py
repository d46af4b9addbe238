"""The saved rolls that a member can make."""

from collections.abc import Iterator

from django.urls import reverse_lazy
from django.utils.translation import gettext_lazy as _

from campaigns.models import Member
from characters.saved_rolls import saved_rolls_for
from destino.finder.results import Result
from destino.finder.standing import standing
from scenes.in_play import InPlay

MOST = 1000  # a GM may run thousands of copies, and the newest are the likeliest to be in play


def saved_rolls(member: Member) -> Iterator[Result]:
    if not member.plays:
        return
    active = {each.pk: each for each in InPlay.of(member.campaign).active.values()}
    rolls = saved_rolls_for(member).select_related(None).exclude(character__retired=True)
    for roll in rolls.order_by("member", "-pk")[:MOST]:
        who = active.get(roll.character_id or 0)
        yield Result(
            f"{who.name}: {roll.name}" if who else roll.name,
            reverse_lazy("roll-saved", args=[roll.pk]),
            "dices",
            "nothing",
            detail=roll.expression,
            character=who,
            secret=roll.hidden,
            rank=(False, *standing(member, who)) if who else (),
        )
    yield Result(
        _("Save a roll"), reverse_lazy("save-roll", args=[member.campaign_id]), "bookmark-plus", "dialog"
    )
