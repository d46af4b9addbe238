from django.db.models import Q

from campaigns.actions.game import play_by
from campaigns.events.common import for_everyone
from campaigns.games import game_for
from campaigns.kinds import Payload, register
from campaigns.models import Definition, Event, Member
from campaigns.revisions import changed_since
from core.shapes import exactly, key_of
from rules.refusals import Invalid, Refused


def _play_as_before(member: Member, event: Event) -> None:
    if member.campaign.definition_key != event.subject:
        raise changed_since(member.campaign.rules.name, Q(kind=event.kind))
    before = member.campaign.definitions.get(key=event.secret["before"])
    try:
        game_for(member.campaign, before.text)
    except Invalid as clash:
        raise Refused(str(clash), code="key_in_use") from clash
    play_by(member, before.key)


GAME_CHANGED = register(
    "game.changed",
    description="`version`, the number of the definition that the campaign now plays",
    payload=Payload(Definition, exactly({"version": int}), exactly({"before": key_of(Definition)})),
    project=for_everyone,
    template="log/campaign.html#game",
    reverse=_play_as_before,
    why_reloads="Any sheet, card or roll may be another now",
)
