"""The form under a thread: what it offers one member, and what it sends back."""

import re
from collections.abc import Mapping
from dataclasses import dataclass, replace
from typing import Any
from urllib.parse import urlencode

from django.http import QueryDict
from django.utils.functional import cached_property
from django.utils.translation import gettext as _

from campaigns.controls import number_in
from campaigns.models import Member
from characters.models import Character
from journal import access, citations
from journal.inputs import TEXT
from journal.models import Room, Thread
from journal.overtaking import Address
from rules.sheets import Sight
from scenes.in_play import InPlay


@dataclass(frozen=True)
class Addressing:
    """One way to go on with the texts of two windows."""

    fields: str  # the form's, as a query
    speaker: str
    listeners: list[Member]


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
        in_play = InPlay.of(self.viewer.campaign).active.values()
        own = [each for each in in_play if each.sight(self.viewer) >= Sight.OWNER]
        allowed = [each for each in own if access.may_speak(self.viewer, self.thread, each)]
        return sorted(
            allowed, key=lambda each: (each.is_second_for(self.viewer), each.is_npc != self.viewer.is_gm)
        )

    @property
    def with_tracks(self) -> bool:
        """Until they choose, a game that has a signature uses it."""
        if self.draft.pk or not self.voices:
            return self.draft.with_tracks
        return bool(self.viewer.campaign.rules.signature(self.voices[0].sheet))

    @property
    def has_lost_speaker(self) -> bool:
        """Then the form keeps that choice, or it would fall to its first, who may be heard more widely."""
        if self.draft.character_id is None:
            return bool(self.draft.text) and not self.viewer.is_gm
        return self.draft.character_id not in [each.pk for each in self.voices]

    @property
    def stored(self) -> Addressing:
        return self._addressing(Address.of(self.viewer, self.draft))

    @cached_property
    def listeners(self) -> list[Member]:
        """With those who have left, whom the form shows while they are ticked: a whisper stays one."""
        return list(
            self.viewer.campaign.members.exclude(pk=self.viewer.pk).select_related("user").order_by("pk")
        )

    def ways_to_join(self, mine: Address) -> list[Addressing]:
        """What one window has left unchosen, the other settles. Where both have chosen, the writer must."""
        theirs = Address.of(self.viewer, self.draft)
        if theirs.character and mine.character == self._usual_speaker:
            mine = replace(mine, character=None)
        ways = dict.fromkeys([theirs.completed_by(mine), mine.completed_by(theirs)])
        return [self._addressing(each) for each in ways]

    @property
    def _usual_speaker(self) -> int | None:
        """The one whom a blank form starts with, unless that is a secret."""
        return None if self.viewer.is_gm or not self.voices or self.voices[0].hidden else self.voices[0].pk

    def _addressing(self, address: Address) -> Addressing:
        fields = {"character": address.character or "", **{f"to-{pk}": "on" for pk in address.whisper_to}}
        listeners = [each for each in self.listeners if each.pk in address.whisper_to]
        return Addressing(urlencode(fields), self._name_of(address.character), listeners)

    def _name_of(self, character_id: int | None) -> str:
        if character_id is None:
            return _("Narrator") if self.room == Room.STORY else self.viewer.name
        known = self.viewer.campaign.characters.visible_to(self.viewer).filter(pk=character_id)
        return known.values_list("name", flat=True).first() or _("Character")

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
        "veiled": form.get("veiled") == "on",
    }


def address_in(form: QueryDict) -> Address:
    return Address(number_in(form, "character"), frozenset(ticked(form, "to")))


def seen_in(form: QueryDict) -> dict[str, Any]:
    """The draft that a window started from, as `save_draft` takes it."""
    choices = form.get("seen_choices")
    return {
        "seen": form.get("seen"),
        "seen_address": None if choices is None else address_in(QueryDict(choices)),
    }


def ticked(form: Mapping[str, Any], prefix: str) -> list[int]:
    """The numbers of boxes named like `to-12`. A browser's draft keeps each box by its own name."""
    names = (re.fullmatch(prefix + "-([0-9]{1,18})", name) for name in form if form[name] == "on")
    return [int(name[1]) for name in names if name]
