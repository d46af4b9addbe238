from django.db.models import QuerySet
from django.utils.translation import gettext as _

from campaigns.access import require_gm
from campaigns.models import Campaign, Member
from core.prepared import prepared
from counters.models import Counter, Preset, Visibility
from rules.refusals import Forbidden, NotFound
from rules.sheets import Sight
from scenes.access import seen_among, visible, without_secrets
from scenes.in_play import InPlay


def counters_for(member: Member, **only: object) -> list[Counter]:
    return seen_among(
        member, Counter.objects.filter(campaign=member.campaign, **only).defer("character__values")
    )


def in_play_for(member: Member) -> list[Counter]:
    """Those that are not archived, which most pages show."""
    return without_secrets(member, InPlay.of(member.campaign).load(_everyones))


def _everyones(campaign: Campaign) -> list[Counter]:
    return _in_play(campaign.pk)


@prepared
def _in_play(campaign_id: int) -> QuerySet[Counter]:
    return Counter.objects.filter(campaign=campaign_id, gone=False, archived=False).defer("character__values")


def presets_for(member: Member) -> QuerySet[Preset]:
    return Preset.objects.filter(campaign=require_gm(member).campaign, gone=False).order_by("pk")


def may_mark(member: Member, counter: Counter) -> bool:
    """Beside the GM, a character's player may write on its counter, if it is open."""
    is_own = bool(counter.character and counter.character.sight(member) >= Sight.OWNER)
    return member.is_gm or (is_own and counter.visibility == Visibility.OPEN)


def markable(member: Member, counter_id: int) -> Counter:
    counter = visible(member, Counter, counter_id)
    if not may_mark(member, counter):
        raise Forbidden(_("Only a GM can do that."), code="gm_only")
    return counter


def directed(member: Member, counter_id: int) -> Counter:
    counter = visible(member, Counter, counter_id)
    require_gm(member)
    return counter


def locate(counter: Counter, key: str) -> tuple[str, int]:
    """A level's side, and its height there."""
    for side, keys in counter.order.items():
        if key in keys:
            return side, keys.index(key)
    raise NotFound
