"""What one member's links can lead to."""

import re
import unicodedata
from collections import defaultdict
from collections.abc import Iterable
from dataclasses import dataclass

from django.urls import reverse
from django.utils.functional import cached_property
from django.utils.translation import gettext_lazy as _
from django.utils.translation import pgettext_lazy

from campaigns.models import Member
from characters.access import characters_for
from journal.models import Audience, Page
from rules.refusals import Words
from scenes.access import scenes_for
from scenes.models import SceneState

KINDS = {"page": pgettext_lazy("journal", "Page"), "character": _("Character"), "scene": _("Scene")}
MARK_LENGTH = 6  # of a key's start, which tells namesakes apart: [[Wrecker#3fa9c1]]
MARKED = re.compile(rf"(.*\S)#([0-9a-f]{{{MARK_LENGTH}}})")
SUGGESTIONS = 8


def sayable(name: str) -> str:
    """A name without the signs that would end a link."""
    return " ".join(re.sub(r"[\[\]|]", " ", name).split()) or "?"


def folded(name: str) -> str:
    return unicodedata.normalize("NFC", sayable(name)).casefold().replace("ё", "е")


def unaccented(name: str) -> str:
    """For sorting and suggesting. Й is a letter of its own, not an И with an accent."""
    return re.sub("(?<!и)[\u0300-\u036f]", "", unicodedata.normalize("NFD", folded(name)))


@dataclass(frozen=True)
class Target:
    kind: str
    id: int
    key: str
    name: str
    secret: bool  # from some members

    @property
    def url(self) -> str:
        return reverse("sheet" if self.kind == "character" else self.kind, args=[self.id])


@dataclass(frozen=True)
class Suggestion:
    target: Target
    handle: str
    label: Words


class Directory:
    """It holds nothing that the member may not see, so nothing made from it can tell of that."""

    def __init__(self, member: Member) -> None:
        self.member = member

    @cached_property
    def _by_key(self) -> dict[str, Target]:
        """Pages, characters, then scenes, each the oldest first: the order in which namesakes are meant."""
        pages = Page.objects.visible_to(self.member).values_list("pk", "key", "title", "audience")
        characters = characters_for(self.member).values_list("pk", "key", "name", "hidden")
        scenes = scenes_for(self.member).values_list("pk", "key", "name", "state")
        targets = [
            *(Target("page", *row[:3], row[3] != Audience.ALL) for row in pages.order_by("pk")),
            *(Target("character", *row) for row in characters),
            *(Target("scene", *row[:3], row[3] == SceneState.PREPARED) for row in scenes.order_by("pk")),
        ]
        return {target.key: target for target in targets}

    @cached_property
    def _by_name(self) -> dict[str, list[Target]]:
        namesakes = defaultdict(list)
        for target in self._by_key.values():
            namesakes[folded(target.name)].append(target)
        return dict(namesakes)

    @cached_property
    def _by_mark(self) -> dict[str, Target]:
        return {key[:MARK_LENGTH]: target for key, target in self._by_key.items()}

    def first_of(self, keys: Iterable[str]) -> Target | None:
        return next((self._by_key[key] for key in keys if key in self._by_key), None)

    def find(self, handle: str) -> tuple[str, Target | None]:
        """The name in what a writer typed, and what they mean by it."""
        if namesakes := self._by_name.get(folded(handle)):
            return handle, namesakes[0]
        if marked := MARKED.fullmatch(handle):
            return marked[1], self._by_mark.get(marked[2])
        return handle, None

    def handle(self, target: Target, name: str) -> str:
        """What to type for it. `name` is its name, as the writer spells it."""
        has_namesakes = len(self._by_name[folded(target.name)]) > 1
        return sayable(name) + (f"#{target.key[:MARK_LENGTH]}" if has_namesakes else "")

    def suggest(self, typed: str) -> list[Suggestion]:
        """Names that start so come first, then those that hold it anywhere."""
        sought = unaccented(typed) if typed.strip() else ""
        names = [(unaccented(target.name), target) for target in self._by_key.values()]
        found = [(name, target) for name, target in names if sought in name]
        found.sort(key=lambda each: (not each[0].startswith(sought), each[0]))
        return [self._suggestion(target) for _name, target in found[:SUGGESTIONS]]

    def _suggestion(self, target: Target) -> Suggestion:
        alike = [each for each in self._by_name[folded(target.name)] if each.kind == target.kind]
        label = KINDS[target.kind]
        numbered = f"{label} {alike.index(target) + 1}/{len(alike)}" if len(alike) > 1 else label
        return Suggestion(target, self.handle(target, target.name), numbered)
