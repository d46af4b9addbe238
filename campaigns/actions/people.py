from datetime import timedelta

from django.db import transaction
from django.db.models import QuerySet
from django.utils import timezone
from django.utils.translation import gettext as _

from accounts.models import User
from campaigns import events
from campaigns.access import members_of, open_invite, other_member, require_gm
from campaigns.kinds import Kind
from campaigns.models import Invite, Member, Role
from campaigns.writing import action, lock, locked, record, refuse_if_archived
from rules.refusals import Refused

INVITE_DAYS = 7
MAX_INVITE_DAYS = 365


@action
def invite(member: Member, role: str, days: int = INVITE_DAYS) -> Invite:
    """One link serves everyone who is given it, until it expires or is revoked."""
    expires_at = timezone.now() + timedelta(days=days)
    created = require_gm(member).campaign.invites.create(maker=member, role=role, expires_at=expires_at)
    record(member, events.INVITE_CREATED, secret={"role": role})
    return created


def revoke_invite(member: Member, invite: Invite) -> None:
    with locked(member):
        _revoke(member, require_gm(member).campaign.invites.filter(pk=invite.pk, revoked=False))


@transaction.atomic
def accept_invite(user: User, code: str) -> Member:
    """A member keeps their role, so that a GM can try their own link."""
    campaign = lock(open_invite(code).campaign_id)
    invite = open_invite(code)  # again, since it may have been revoked while we waited
    member = campaign.members.filter(user=user).first() or Member(campaign=campaign, user=user)
    if member.pk and not member.left_at:
        return member
    refuse_if_archived(campaign)
    if member.barred_at and invite.created_at < member.barred_at:
        raise Refused(_("This invitation no longer works for you. Ask the GM for a new one."), code="barred")
    member.role, member.left_at, member.joined_as = invite.role, None, str(user)
    member.save()
    record(member, events.MEMBER_JOINED, member.key, {"role": member.role})
    return member


def leave(member: Member) -> None:
    with locked(member):
        _unseat(member, member, events.MEMBER_LEFT)


def remove_member(member: Member, member_id: int) -> None:
    if member_id == member.pk:
        leave(member)
        return
    with locked(member):
        other = other_member(require_gm(member), member_id)
        other.barred_at = timezone.now()
        _unseat(member, other, events.MEMBER_REMOVED)


def change_role(member: Member, member_id: int, role: str) -> Member:
    with locked(member):
        other = other_member(require_gm(member), member_id)
        if other.role != role:
            _step_down(member, other)
            if Role.values.index(role) > Role.values.index(other.role):
                other.barred_at = timezone.now()
            other.role = role
            other.save()
            record(member, events.ROLE_CHANGED, other.key, {"role": role})
        return other


def _unseat(actor: Member, member: Member, kind: Kind) -> None:
    _step_down(actor, member)
    member.left_at = timezone.now()
    member.save(update_fields=["left_at", "barred_at"] if actor != member else ["left_at"])
    record(actor, kind, member.key, {"role": member.role})


def _step_down(actor: Member, going: Member) -> None:
    """A GM's open links go with their membership: with one, they could come back under another name."""
    if going.is_gm and not members_of(going.campaign).filter(role=Role.GM).exclude(pk=going.pk).exists():
        raise Refused(_("A campaign always keeps a GM. Make someone else GM first."), code="last_gm")
    _revoke(actor, Invite.objects.open().filter(maker=going))


def _revoke(actor: Member, invites: QuerySet[Invite]) -> None:
    for each in invites:
        each.revoked = True
        each.save(update_fields=["revoked"])
        record(actor, events.INVITE_REVOKED, secret={"role": each.role})
