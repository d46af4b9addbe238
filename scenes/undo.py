"""What any undo must leave true of scenes and conflicts."""

from collections.abc import Iterable, Iterator

from campaigns.models import Member
from campaigns.revisions import put_back, revise
from campaigns.undo import around_undo
from scenes import events, game_changes  # noqa: F401 (it attaches its checks)
from scenes.clashes import clashes
from scenes.in_play import InPlay
from scenes.models import Place


@around_undo
def _keep_the_table_playable(member: Member) -> Iterator[None]:
    """Clashes that were there before are let be, or a campaign that has one could undo nothing."""
    before = InPlay.of(member.campaign)
    known, places = {each.reason for each in clashes(before)}, before.places
    yield
    _stay_in_place(member, places.values())
    _give_back_turns_ahead(member)
    for clash in clashes(InPlay.afresh(member.campaign)):
        if clash.reason not in known:
            raise clash


def _stay_in_place(member: Member, places: Iterable[Place]) -> None:
    """Whoever has gone on to another open scene does not return with an earlier one."""
    in_open = Place.objects.filter(scene__in=InPlay.afresh(member.campaign).scenes, gone=False)
    stayed = in_open.filter(pk__in=[each.pk for each in places])
    for place in in_open.filter(character__in=stayed.values("character")).exclude(pk__in=stayed):
        revise(member, place, events.PLACE_CHANGED, gone=True)


def _give_back_turns_ahead(member: Member) -> None:
    """A turn that stayed spent when its move was undone goes with its round."""
    for conflict in InPlay.afresh(member.campaign).conflicts.values():
        ended = member.campaign.events.filter(kind=events.TURN_ENDED.key, subject=conflict.key)
        for key, acted in list(conflict.acted.items()):
            spent = ended.filter(secret__after__acted__contains={key: acted}).order_by("number")
            if acted > conflict.round and not spent.filter(undone=False) and (last := spent.last()):
                put_back(conflict, last, lenient=True)
