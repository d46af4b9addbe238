from django.db.models import Q

from campaigns.actions.game import play_by
from campaigns.events.common import for_everyone
from campaigns.kinds import Payload, register
from campaigns.models import Definition, Event, Member
from campaigns.revisions import changed_since
from core.shapes import exactly, key_of


def _play_as_before(member: Member, event: Event) -> None:
    if member.campaign.definition_key != event.subject:
        raise changed_since(member.campaign.rules.name, Q(kind=event.kind))
    play_by(member, event.secret["before"])


GAME_CHANGED = register(
    "game.changed",
    description="`version`, the number of the definition that the campaign now plays",
    payload=Payload(Definition, exactly({"version": int}), exactly({"before": key_of(Definition)})),
    project=for_everyone,
    template="log/campaign.html#game",
    reverse=_play_as_before,
    why_reloads="Any sheet, card or roll may be another now",
)
