"""Links as they are typed, `[[name]]` or `[[name|label]]`, and as they are stored, `[[keys|name|label]]`.

A link leads to the first of its keys that the reader may see. With none it is just the writer's words, so a
link to a secret and a link to nothing look alike. A stored text is never sent to anyone.
"""

import re
from collections import defaultdict
from dataclasses import dataclass, replace

from django.db.models import Q

from journal.models import Audience, Page
from journal.pages.targets import Directory, Target, folded

# Whatever STORED matches TYPED does too, so nobody can type a link in its stored form.
TYPED = re.compile(r"\[\[(?=\s*[^\s|\]])([^\[\]|\n]+)(?:\|([^\[\]\n]*))?\]\]")
STORED = re.compile(r"\[\[(?P<keys>[0-9a-f,-]+)\|(?P<name>[^\[\]|\n]*)\|(?P<label>[^\[\]|\n]*)\]\]")
NO_KEYS = "-"


@dataclass(frozen=True)
class Link:
    keys: tuple[str, ...]
    name: str  # as typed; left out where a label stands for a known target, whose name may be a secret
    label: str

    @classmethod
    def read(cls, stored: re.Match[str]) -> "Link":
        keys = () if stored["keys"] == NO_KEYS else tuple(stored["keys"].split(","))
        return cls(keys, stored["name"], stored["label"])

    def __str__(self) -> str:
        return f"[[{','.join(self.keys) or NO_KEYS}|{self.name}|{self.label}]]"

    @property
    def sought(self) -> str:
        """The title of a page that would do for it."""
        return self.name or self.label

    def also_to(self, key: str) -> "Link":
        return replace(self, keys=(*self.keys, key), name="" if self.label else self.name)

    def name_of(self, target: Target | None) -> str:
        """The writer's spelling stays for as long as it is the target's name."""
        return self.name if target is None or folded(self.name) == folded(target.name) else target.name

    def words(self, target: Target | None) -> str:
        return self.label or self.name_of(target)


def links_in(stored: str) -> list[Link]:
    return [Link.read(match) for match in STORED.finditer(stored)]


def source(directory: Directory, stored: str, *, editing: bool = True) -> str:
    """A text as this member would type it. Only an editor gets the name behind a label that leads nowhere."""

    def typed(match: re.Match[str]) -> str:
        handle, label = _typed(directory, Link.read(match), editing=editing)
        return f"[[{handle}|{label}]]" if label else f"[[{handle}]]"

    return STORED.sub(typed, stored)


def bind(directory: Directory, typed: str, earlier: str = "") -> str:
    """A text as it is stored.

    Links that were in the `earlier` stored text stay as they were. So an editor breaks none that they cannot
    follow, and saving does not put a secret's new name in place of the words that its readers get.
    """
    kept: dict[tuple[str, str], list[Link]] = defaultdict(list)
    for link in links_in(earlier):
        handle, label = _typed(directory, link, editing=True)
        kept[folded(handle), label].append(link)

    def stored(match: re.Match[str]) -> str:
        handle, label = match[1].strip(), (match[2] or "").replace("|", " ").strip()
        name, target = directory.find(handle)
        link = Link((), name, label)
        if same := kept.get((folded(handle), label)):
            link = same.pop(0) if len(same) > 1 else same[0]
            link = replace(link, name=name) if link.name and folded(link.name) == folded(name) else link
        return str(link.also_to(target.key) if target and not directory.first_of(link.keys) else link)

    return TYPED.sub(stored, typed)


def bound_again(directory: Directory, stored: str) -> str:
    """As it would be stored if this member saved it unchanged."""
    return bind(directory, source(directory, stored), stored)


def adopt(page: Page) -> None:
    """Let the links that ask for this title lead here too, now that the page has it or has new readers."""
    title = folded(page.title)

    def adopted(match: re.Match[str]) -> str:
        link = Link.read(match)
        is_waiting = page.key not in link.keys and folded(link.sought) == title
        return str(link.also_to(page.key)) if is_waiting else match[0]

    linking = page.campaign.pages.filter(Q(text__contains="[[") | Q(gm_text__contains="[["))
    if page.audience == Audience.PRIVATE:
        linking = linking.filter(author=page.author_id)
    for pk, *texts in linking.values_list("pk", "text", "gm_text").iterator(chunk_size=100):
        text, gm_text = (STORED.sub(adopted, each) for each in texts)
        if [text, gm_text] != texts:
            Page.objects.filter(pk=pk).update(text=text, gm_text=gm_text)
    page.refresh_from_db(fields=["text", "gm_text"])


def _typed(directory: Directory, link: Link, *, editing: bool) -> tuple[str, str]:
    if target := directory.first_of(link.keys):
        return directory.handle(target, link.name_of(target)), link.label
    if editing and link.name:
        return link.name, link.label
    return link.words(None), ""
