from campaigns import events
from campaigns.access import require_gm
from campaigns.models import Member, Picture
from campaigns.writing import action, record


@action
def set_cover(member: Member, picture: Picture | None) -> None:
    """The one that it replaces is kept for undo, until the next change."""
    campaign = require_gm(member).campaign
    if not (picture or campaign.cover_id):
        return
    campaign.pictures.filter(pk=campaign.former_cover_id or 0).exclude(pk=campaign.cover_id or 0).only(
        "pk"
    ).delete()
    if picture:
        picture.campaign = campaign
        picture.save()
    campaign.former_cover_id, campaign.cover = campaign.cover_id, picture
    campaign.save(update_fields=["cover", "former_cover"])
    record(member, events.COVER_CHANGED, "", {"had": bool(campaign.former_cover_id), "has": bool(picture)})
