"""Works out what waits for whom. Nothing of it is stored, so it is never out of step with the game."""

from collections.abc import Iterator, Sequence
from typing import Any

from django.db.models import Exists, OuterRef, Q, QuerySet, Subquery
from django.urls import reverse
from django.utils.text import Truncator
from django.utils.translation import gettext as _

from accounts.models import Topic, User
from campaigns.access import memberships_of
from campaigns.models import Campaign, Event, Member, Role
from characters import events as character_events
from characters.models import Approval, Character, in_hands_of
from core.prepared import among, prepared
from counters.access import in_play_for
from counters.models import Counter
from counters.visible import VisibleCounter
from journal.inbox.items import Item
from journal.inbox.reading import unread_items
from journal.setup.trio import asked_of
from journal.unread import unread_for
from rules.play import Actor
from rules.sheets import Sight
from rules.vocabulary import fold
from scenes.in_play import InPlay
from scenes.models import Conflict, Exchange, SceneState
from scenes.visible import VisibleExchange, mid_move, waiting_for


def inbox_of(user: User) -> list[Item]:
    return in_order([item for items in gather(memberships_of(user)).values() for item in items])


def in_order(items: list[Item]) -> list[Item]:
    """By campaign, and within one, what holds up the game first."""
    return sorted(
        items, key=lambda item: (fold(item.campaign.name), item.campaign.pk, Topic.values.index(item.topic))
    )


def gather(members: QuerySet[Member]) -> dict[Member, list[Item]]:
    current = list(with_signs(members))
    return inboxes_of(current, current)


def inboxes_of(in_play: Sequence[Any], reading: Sequence[Member]) -> dict[Member, list[Item]]:
    """What play holds for some members, who come `with_signs`, and what others have yet to read.

    A campaign in which nothing waits costs no query of its own.
    """
    campaigns: dict[int, Campaign] = {}
    inboxes: dict[Member, list[Item]] = {member: [] for member in reading}
    for member in in_play:
        # Members of one campaign share its InPlay.
        member.campaign = campaigns.setdefault(member.campaign_id, member.campaign)
        visible_exchanges = waiting_for(member) if member.plays and member.has_prompts else []
        inboxes[member] = [
            *_prompts(member, visible_exchanges),
            *(_turns(member, visible_exchanges) if member.plays and member.has_conflicts else ()),
            *(_phases(member) if member.plays and member.campaign.trio_open else ()),
            *(_triggers(member) if member.is_gm and member.has_triggers else ()),
            *(_sheets(member) if member.has_sheets else ()),
        ]
    for unread in unread_for(reading) if reading else ():
        inboxes[unread.member] += unread_items(unread)
    return inboxes


def with_signs(members: QuerySet[Member]) -> QuerySet[Any]:
    """Those who are still in a campaign that is open, each with what is worth a closer look."""
    here = Q(campaign=OuterRef("campaign"))
    in_play = Character.objects.filter(here, deleted=False, retired=False)
    conflicts = Conflict.objects.filter(here, gone=False, ended=False, scene__state=SceneState.OPEN)
    current = members.filter(left_at=None, campaign__archived=False).select_related("campaign")
    return current.annotate(
        has_prompts=Exists(Exchange.objects.filter(here, waiting=True)),
        has_conflicts=Exists(conflicts),
        has_triggers=Exists(Counter.objects.filter(here, gone=False, archived=False).exclude(fired={})),
        has_sheets=Exists(in_play.filter(in_hands_of(OuterRef), approval=Approval.SENT_BACK))
        | Exists(in_play.filter(approval=Approval.SUBMITTED)) & Q(role=Role.GM),
    )


def _at_table(member: Member, topic: Topic, subject: str, label: str, text: str) -> Item:
    return Item(member.campaign, topic, subject, label, text, member.campaign.get_absolute_url())


def _prompts(member: Member, visible_exchanges: list[VisibleExchange]) -> Iterator[Item]:
    own = [
        (visible_exchange.exchange, asked.prompt)
        for visible_exchange in visible_exchanges
        for asked in visible_exchange.questions
        if asked.is_own and asked.may_answer
    ]
    if not own:
        return
    # A question is a new one once the member has answered. What others do meanwhile leaves it the same.
    steps = _steps(member.campaign_id, member.pk, [exchange.group for exchange, _prompt in own])
    last_step = {each.group: each.number for each in steps}
    for exchange, prompt in own:
        subject = f"{exchange.pk}-{prompt.key}-{last_step.get(exchange.group, 0)}"
        yield _at_table(member, Topic.PROMPT, subject, _("Your decision"), prompt.question)


@prepared
def _steps(campaign_id: int, member_id: int, groups: list[int]) -> QuerySet[Event]:
    own = Event.objects.filter(campaign=campaign_id, actor=member_id, group__in=among(groups))
    return own.only("group", "number").order_by("number")


def _turns(member: Member, visible_exchanges: list[VisibleExchange]) -> Iterator[Item]:
    in_play, busy = InPlay.of(member.campaign), mid_move(visible_exchanges)
    for conflict in in_play.conflicts.values():
        order, subject = in_play.turn_order(conflict, member), f"{conflict.pk}-{conflict.round}"
        if picker := order.picker:
            if _plays(member, picker):
                label = _("Who goes next?")
                yield _at_table(
                    member, Topic.TURN, f"{subject}-after-{picker.id}", label, conflict.scene.name
                )
        elif own := [each for each in order.awaited(busy) if _plays(member, each)]:
            # Where all act in any order, a member's round is one thing, however many of theirs are left.
            whose = order.turn.id if order.turn else "all"
            names = Truncator(", ".join(each.name for each in own)).chars(120)
            yield _at_table(member, Topic.TURN, f"{subject}-{whose}", _("Your turn"), names)
        elif member.is_gm and not order.yet_to_act:
            label = _("Round %(round)s is over") % {"round": conflict.round}
            yield _at_table(member, Topic.TURN, subject, label, conflict.scene.name)


def _plays(member: Member, fighter: Actor) -> bool:
    return not fighter.has_player if member.is_gm else fighter.sight == Sight.OWNER


def _phases(member: Member) -> Iterator[Item]:
    path = reverse("setup", args=[member.campaign_id])
    for each in asked_of(member):
        subject = f"phase-{each.character.pk}-{each.phase.number}-{each.host.pk if each.host else 0}"
        text = f"{each.character.name} · {each.title}"
        yield Item(member.campaign, Topic.PROMPT, subject, _("Your story to write"), text, path)


def _triggers(member: Member) -> Iterator[Item]:
    for counter in in_play_for(member):
        for trigger in VisibleCounter(member, counter).to_reveal:
            text = " · ".join(filter(None, [str(counter), trigger.title]))
            yield _at_table(
                member, Topic.TRIGGER, f"{counter.pk}-{trigger.level}", _("A trigger has fired"), text
            )


def _sheets(member: Member) -> Iterator[Item]:
    theirs = member.campaign.characters.played_by(member).filter(approval=Approval.SENT_BACK)
    if member.is_gm:
        theirs |= member.campaign.characters.filter(approval=Approval.SUBMITTED)
    rulings = Event.objects.filter(
        campaign=member.campaign,
        subject=OuterRef("key"),
        kind__in=[character_events.SUBMITTED.key, character_events.SENT_BACK.key],
        undone=False,
        undoing=False,
    )
    found: QuerySet[Any] = (
        theirs.filter(deleted=False, retired=False)
        .annotate(since=Subquery(rulings.order_by("-number").values("number")[:1]))
        .defer("values")
        .order_by("pk")
    )
    for each in found:
        is_submitted = each.approval == Approval.SUBMITTED
        label = _("A sheet to approve") if is_submitted else _("The GM sent a sheet back")
        subject = f"{each.pk}-{each.since or 0}"
        yield Item(member.campaign, Topic.SHEET, subject, label, each.name, each.get_absolute_url())
