"""Drafts are one member's own, so they take no lock and leave nothing in the log."""

from collections.abc import Sequence
from dataclasses import replace

from django.db import transaction

from campaigns.models import Member
from characters.models import Character
from journal import access
from journal.actions.posts import CITES, TEXT
from journal.models import Draft
from rules.inputs import check_not_overtaken, within

# Well over a post's limit, so that one which is refused as too long is still kept.
DRAFT = replace(TEXT, limit=4 * TEXT.limit, required=False)


@transaction.atomic
def save_draft(
    member: Member,
    scene_id: int,
    room: str,
    text: str,
    *,
    character: int | None = None,
    whisper_to: Sequence[int] = (),
    cites: Sequence[int] = (),
    with_tracks: bool = False,
    seen: str | None = None,
) -> Draft:
    """Only posting checks who may speak and hear: a wrong choice must not cost the text its save."""
    scene = access.readable(member, scene_id)
    draft, _made = Draft.objects.select_for_update().get_or_create(member=member, scene=scene, room=room)
    with within("text"):
        cleaned = DRAFT.clean(text)
        if seen is not None and draft.text.strip():
            check_not_overtaken(DRAFT.clean(draft.text), DRAFT.clean(seen), cleaned)
    with within("cites"):
        draft.cites = replace(CITES, limit=4 * CITES.limit).clean(list(cites))
    # Not trimmed: its writer may be in the middle of a line.
    draft.text = text.replace("\r\n", "\n") if cleaned else ""
    own = Character.objects.filter(campaign=member.campaign).run_by(member)
    draft.character = own.filter(pk=character).first() if character else None
    draft.whisper_to = [each.key for each in member.campaign.members.all() if each.pk in whisper_to]
    draft.with_tracks = with_tracks
    draft.save()
    return draft
