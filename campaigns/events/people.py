from campaigns.changes import Changes
from campaigns.events.common import for_gms, members
from campaigns.kinds import Data, Kind, Payload, register
from campaigns.log import Reading
from campaigns.models import Event, Member, Role
from campaigns.roles import role_name
from core.shapes import exactly, one_of


def _about_member(event: Event, member: Member, reading: Reading) -> Data:
    subject = reading.load(members)[event.subject]
    role = Role(event.public["role"])
    return {
        "member": {"id": subject.pk, "name": subject.name},
        "role": role.value,
        "role_label": role_name(reading.campaign, role),
    }


def _of_member(key: str, line: str) -> Kind:
    return register(
        key,
        description="`member`, `role`, `role_label`",
        payload=Payload(Member, exactly({"role": one_of(Role.values)})),
        project=_about_member,
        template=f"log/campaign.html#{line}",
        why_reloads="A role decides all that its member sees and runs",
        why_no_undo="Who is a member is outside play",
    )


MEMBER_JOINED = _of_member("member.joined", "joined")
MEMBER_LEFT = _of_member("member.left", "left")
MEMBER_REMOVED = _of_member("member.removed", "left")
ROLE_CHANGED = _of_member("member.role_changed", "role")


def _of_invite(key: str) -> Kind:
    return register(
        key,
        description="`role`. Sent to GMs only",
        payload=Payload(secret=exactly({"role": str})),
        project=for_gms,
        changes=Changes.INVITES,
        why_no_line="The People page lists the open ones",
        why_no_undo="Who is a member is outside play",
    )


INVITE_CREATED = _of_invite("invite.created")
INVITE_REVOKED = _of_invite("invite.revoked")
