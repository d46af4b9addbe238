"""The form under a thread: what it offers one member, and what it sends back."""

import re
from typing import Any

from django.http import QueryDict
from django.utils.functional import cached_property
from django.utils.translation import gettext as _

from campaigns.controls import number_in
from campaigns.models import Member
from characters.models import Character
from journal import access, citations
from journal.actions.posts import TEXT
from journal.models import Room, Thread
from rules.sheets import Sight
from scenes.stage import Stage


class Composer:
    limit = TEXT.limit

    def __init__(self, viewer: Member, thread: Thread, room: str) -> None:
        self.viewer = viewer
        self.thread = thread
        self.room = room
        self.draft = access.draft_of(viewer, thread.scene, room)

    @property
    def obstacle(self) -> str:
        """Why they cannot post here, if they cannot."""
        if self.room == Room.OOC or self.viewer.is_gm:
            return ""
        if not self.viewer.plays:
            return _("Spectators read the story, and talk out of character.")
        if self.thread.locked:
            return _("The GM has locked this story.")
        if self.voices:
            return ""
        if self.thread.cast:
            return _("The GM has limited this scene to other characters.")
        return _("You need a character to post in the story.")

    @cached_property
    def voices(self) -> list[Character]:
        """For a GM, NPCs come first."""
        in_play = Stage.of(self.viewer.campaign).in_play.values()
        own = [each for each in in_play if each.sight(self.viewer) >= Sight.OWNER]
        allowed = [each for each in own if access.may_speak(self.viewer, self.thread, each)]
        return sorted(allowed, key=lambda each: each.is_npc != self.viewer.is_gm)

    @property
    def with_tracks(self) -> bool:
        """Until they choose, a game that has a signature uses it."""
        if self.draft.pk or not self.voices:
            return self.draft.with_tracks
        return bool(self.viewer.campaign.rules.signature(self.voices[0].sheet))

    @property
    def listeners(self) -> list[Member]:
        """One who has left stays while they are ticked, or a whisper would turn public unnoticed."""
        others = self.viewer.campaign.members.exclude(pk=self.viewer.pk).select_related("user").order_by("pk")
        return [each for each in others if not each.left_at or each.key in self.draft.whisper_to]

    @cached_property
    def rolls(self) -> list[citations.Citation]:
        recent = {each.number: each for each in citations.recent(self.viewer)}
        older = citations.citations(self.viewer, set(self.draft.cites) - recent.keys())
        return [*recent.values(), *older.values()]


def choices_in(form: QueryDict) -> dict[str, Any]:
    """All of the form but its text, as `write_post` and `save_draft` take it."""
    return {
        "character": number_in(form, "character"),
        "whisper_to": ticked(form, "to"),
        "cites": ticked(form, "cite"),
        "with_tracks": form.get("with_tracks") == "on",
    }


def ticked(form: QueryDict, prefix: str) -> list[int]:
    """The numbers of boxes named like `to-12`. A browser's draft keeps each box by its own name."""
    names = (re.fullmatch(prefix + "-([0-9]{1,18})", name) for name in form if form[name] == "on")
    return [int(name[1]) for name in names if name]
