from campaigns.log import Data, Reading, register
from campaigns.models import Event, GameSession, Member, Role
from campaigns.revisions import register_revision

EVERYONE = "everyone"


def members(reading: Reading) -> dict[str, Member]:
    everyone = reading.campaign.members.select_related("user")
    return reading.at_hand(Member) or {member.key: member for member in everyone}


def for_everyone(event: Event, member: Member, reading: Reading) -> Data:
    return dict(event.public)


def for_gms(event: Event, member: Member, reading: Reading) -> Data | None:
    return dict(event.secret) if member.is_gm else None


def _campaign_changed(event: Event, member: Member, reading: Reading) -> Data:
    # A description's earlier wording may be a spoiler that the GM thought better of.
    return {**event.public, **(event.secret if member.is_gm else {})}


def _about_member(event: Event, member: Member, reading: Reading) -> Data:
    subject = reading.load(members)[event.subject]
    role = Role(event.public["role"])
    return {
        "member": {"id": subject.pk, "name": subject.name},
        "role": role.value,
        "role_label": str(role.label),
    }


def _undone(event: Event, member: Member, reading: Reading) -> Data | None:
    saw_it = member.is_gm or not {member.key, EVERYONE}.isdisjoint(event.secret["witnesses"])
    return {"group": event.public["group"]} if saw_it else None


UNDONE = register("action.undone", _undone)

SESSION_STARTED = register_revision("session.started", GameSession, "log/campaign.html#session-started")
SESSION_ENDED = register_revision("session.ended", GameSession, "log/campaign.html#session-ended")
RECAP_CHANGED = register_revision(
    "session.recap_changed", GameSession, "log/campaign.html#recap", in_log=False
)

CAMPAIGN_CREATED = register("campaign.created", for_everyone)
CAMPAIGN_CHANGED = register("campaign.changed", _campaign_changed, "log/campaign.html#changed", in_log=False)
CAMPAIGN_ARCHIVED = register("campaign.archived", for_everyone, "log/campaign.html#archived")
CAMPAIGN_REOPENED = register("campaign.reopened", for_everyone, "log/campaign.html#reopened")

PAUSE_RAISED = register("pause.raised", for_everyone, "log/campaign.html#paused", anonymous=True)
PAUSE_LIFTED = register("pause.lifted", for_everyone, "log/campaign.html#resumed")

MEMBER_JOINED = register("member.joined", _about_member, "log/campaign.html#joined")
MEMBER_LEFT = register("member.left", _about_member, "log/campaign.html#left")
MEMBER_REMOVED = register("member.removed", _about_member, "log/campaign.html#left")
ROLE_CHANGED = register("member.role_changed", _about_member, "log/campaign.html#role")

INVITE_CREATED = register("invite.created", for_gms)
INVITE_REVOKED = register("invite.revoked", for_gms)
