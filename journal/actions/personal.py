"""Drafts are one member's own, so they take no lock and leave nothing in the log."""

from collections.abc import Sequence
from dataclasses import replace

from django.db import transaction
from django.utils.translation import gettext as _

from campaigns.models import Member
from journal import access
from journal.actions.bookmarks import mark_read
from journal.actions.posts import CITES
from journal.inputs import DRAFT
from journal.models import Draft
from journal.overtaking import Address, check_up_to_date
from rules.inputs import within
from rules.refusals import Invalid

__all__ = ["DRAFT", "mark_read", "save_draft"]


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
    veiled: bool = False,
    seen: str | None = None,
    seen_address: Address | None = None,
) -> Draft:
    """Only posting checks who may speak and hear: a choice that has become impossible is kept as it is."""
    scene = access.readable(member, scene_id)
    draft, _made = Draft.objects.select_for_update().get_or_create(member=member, scene=scene, room=room)
    with within("text"):
        cleaned = DRAFT.clean(text)
    if seen is not None:
        check_up_to_date(member, draft, text, Address(character, frozenset(whisper_to)), seen, seen_address)
    with within("cites"):
        draft.cites = replace(CITES, limit=4 * CITES.limit).clean(list(cites))
    # Not trimmed: its writer may be in the middle of a line.
    draft.text = text.replace("\r\n", "\n") if cleaned else ""
    known = member.campaign.characters.visible_to(member)
    if character not in (None, draft.character_id) and not known.filter(pk=character).exists():
        raise Invalid(_("Choose one of the listed values."), field="character")
    draft.character_id = character
    draft.whisper_to = [each.key for each in member.campaign.members.all() if each.pk in whisper_to]
    if len(draft.whisper_to) != len(set(whisper_to)):
        raise Invalid(_("A whisper can go only to members of this campaign."), field="whisper_to")
    draft.with_tracks = with_tracks
    is_hidden = character is not None and known.filter(pk=character, hidden=True).exists()
    draft.veiled = bool(cleaned) and (veiled or is_hidden)
    draft.save()
    return draft
