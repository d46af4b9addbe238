from django.utils.translation import gettext as _

from campaigns.changes import Changes
from campaigns.events.common import for_everyone
from campaigns.kinds import Payload, register
from campaigns.models import Event, Member
from campaigns.obstacles import alike, standing_after
from campaigns.revisions import changed_since
from core.shapes import exactly
from rules.refusals import Refused


def _put_back(member: Member, event: Event) -> None:
    campaign, undone = member.campaign, member.campaign.cover_id
    if standing_after(event).filter(alike(event)).exists():
        raise changed_since(_("Cover"), alike(event))
    if event.public["had"] and not campaign.former_cover_id:
        raise Refused(_("That cover is no longer kept. Upload it again instead."), code="cannot_undo")
    campaign.cover_id, campaign.former_cover_id = campaign.former_cover_id, None
    campaign.save(update_fields=["cover", "former_cover"])
    campaign.pictures.filter(pk=undone or 0).only("pk").delete()


COVER_CHANGED = register(
    "campaign.cover_changed",
    description="Whether the campaign `had` a cover before, and `has` one after",
    payload=Payload(None, exactly({"had": bool, "has": bool})),
    project=for_everyone,
    template="log/campaign.html#cover",
    in_log=False,
    reverse=_put_back,
    changes=Changes.COVER,
)
