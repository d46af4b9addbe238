from functools import partial

from django.db.models import Q

from campaigns.actions.campaign import SETTINGS, change_campaign
from campaigns.changes import EVERYTHING, Changes
from campaigns.events.common import EVERYONE, WITNESSES, for_everyone
from campaigns.kinds import Data, Payload, register
from campaigns.log import Reading
from campaigns.models import Event, Member
from campaigns.revisions import changed_since
from core.shapes import Object, exactly
from rules.refusals import Overtaken

_announcement = partial(register, project=for_everyone, payload=Payload(), description="Nothing")

CAMPAIGN_CREATED = _announcement(
    "campaign.created",
    why_no_line="Nobody else is there yet",
    why_no_undo="Delete the campaign instead",
    changes=Changes.NOTHING,
)
CAMPAIGN_ARCHIVED = _announcement(
    "campaign.archived",
    template="log/campaign.html#archived",
    why_no_undo="Reopen it instead",
    why_reloads="Every control comes or goes",
)
CAMPAIGN_REOPENED = _announcement(
    "campaign.reopened",
    template="log/campaign.html#reopened",
    why_no_undo="Archive it instead",
    why_reloads="Every control comes or goes",
)
PAUSE_RAISED = _announcement(
    "pause.raised",
    template="log/campaign.html#paused",
    anonymous=True,
    why_no_undo="Lift it instead",
    changes=Changes.PAUSE,
)
PAUSE_LIFTED = _announcement(
    "pause.lifted",
    template="log/campaign.html#resumed",
    why_no_undo="Pause again instead",
    changes=Changes.PAUSE,
)


def _campaign_changed(event: Event, member: Member, reading: Reading) -> Data:
    # A description's earlier wording may be a spoiler that the GM thought better of.
    return {**event.public, **(event.secret if member.is_gm else {})}


def _change_back(member: Member, event: Event) -> None:
    before, keys = event.secret["before"], {each.key for each in SETTINGS}
    settings = {key: value for key, value in before.items() if key in keys}
    options = {key: value for key, value in before.items() if key not in keys}
    try:
        change_campaign(member, settings, options, seen=event.secret["after"])
    except Overtaken as error:
        by = Q(kind=event.kind, secret__after__has_any_keys=list(before))
        raise changed_since(member.campaign, by) from error


CAMPAIGN_CHANGED = register(
    "campaign.changed",
    description="`changed`, a list of keys. For GMs, `before` and `after`",
    payload=Payload(None, exactly({"changed": list[str]}), exactly({"before": Object, "after": Object})),
    project=_campaign_changed,
    template="log/campaign.html#changed",
    in_log=False,
    reverse=_change_back,
    why_reloads="The rules may be others now",
)


def _undone(event: Event, member: Member, reading: Reading) -> Data | None:
    saw_it = member.is_gm or not {member.key, EVERYONE}.isdisjoint(event.secret["witnesses"])
    return {"group": event.public["group"]} if saw_it else None


UNDONE = register(
    "action.undone",
    description="`group`, the one that was undone",
    payload=Payload(None, exactly({"group": int}), exactly(WITNESSES)),
    project=_undone,
    why_no_line="The lines of the action itself are marked",
    why_no_undo="There is no redo",
    changes=EVERYTHING,  # naming less would tell what the group's secret events were about
)
