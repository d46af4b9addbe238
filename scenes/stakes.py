"""What an exchange can still give back. A refresh takes the place of points spent before it."""

from dataclasses import replace

from django.db.models import Q

from campaigns import events as campaign_events
from campaigns.models import Member
from characters import events as character_events
from rules.play.effects import REFRESH, REFUND, AdjustPool, SpendStake
from scenes.models import Exchange
from scenes.stage import Stage


def after_refreshes(
    member: Member, exchange: Exchange | None, effect: AdjustPool | SpendStake
) -> AdjustPool | None:
    """What the effect comes to, if anything."""
    who, pool = effect.who, effect.pool
    if isinstance(effect, SpendStake):
        assert exchange, "only an exchange holds a stake"
        made_up = effect.points - _returnable(member, exchange, who, pool, effect.points)
        # The offer was good when it was made, so a pool that has run low gives what it has.
        due = min(made_up, Stage.of(member.campaign).characters[who].sheet[pool])
        return AdjustPool(who, pool, -due, effect.reason) if due else None
    if exchange and effect.reason == REFUND and effect.by > 0:
        back = _returnable(member, exchange, who, pool, effect.by)
        return replace(effect, by=back) if back else None
    return effect


def _returnable(member: Member, exchange: Exchange, who: str, pool: str, points: int) -> int:
    """Of so many points paid into the exchange, those that the pool would hold had they never been paid."""
    campaign, table = member.campaign, Stage.of(member.campaign).table(member)

    def refreshed(held: int) -> int:
        return campaign.rules.refreshed(table, table[who], pool, held)

    since = campaign.events.filter(
        Q(kind=character_events.POOL_ADJUSTED.key, subject=who, public__field=pool)
        | Q(kind=campaign_events.SESSION_STARTED.key, undone=False, undoing=False),
        number__gte=exchange.group,
    )
    held, paid, was_refreshed = 0, 0, False
    for event in since.order_by("number"):
        told, stands = event.public, not (event.undone or event.undoing)
        if event.kind == campaign_events.SESSION_STARTED.key:
            # A pool that needed no refresh has no event for it. One that the GM unticked was not refreshed.
            refreshes = refreshed(held) == held
        else:
            refreshes = stands and told.get("reason") == REFRESH
        if refreshes and paid:
            paid, was_refreshed = refreshed(held + paid) - refreshed(held), True
        # A secret exchange gives no reasons.
        if (
            stands
            and event.group == exchange.group
            and (told["by"] < 0 or told.get("reason", REFUND) == REFUND)
        ):
            paid = max(paid - told["by"], 0)
        held = told.get("current", held)
    return min(points, paid) if was_refreshed else points
