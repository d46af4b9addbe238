from dataclasses import dataclass
from typing import Any

from django.utils.translation import gettext_lazy as _
from django.utils.translation import pgettext_lazy

from journal.models import Audience
from journal.pages.targets import folded
from rules.inputs import Choice, Input, Text
from rules.refusals import Invalid


@dataclass(frozen=True, kw_only=True)
class Tags(Input):
    """A list of words, typed with commas between them."""

    kind = "text"

    limit: int = 20
    length: int = 40

    def clean(self, value: object) -> list[str]:
        if not isinstance(value, list) or len(value) > self.limit:
            raise Invalid(_("This must be a list of tags. The most it can hold: %d.") % self.limit)
        tags: dict[str, str] = {}
        for typed in value:
            tag = Text(self.key, self.label, limit=self.length).clean(typed)
            if "," in tag:
                raise Invalid(_("A tag cannot hold a comma."))
            if tag:
                tags.setdefault(folded(tag), tag)
        return list(tags.values())

    def read(self, typed: str) -> list[str]:
        return [tag for tag in typed.split(",") if tag.strip()]

    def write(self, value: Any) -> str:
        return ", ".join(value or ())


TITLE = Text("title", pgettext_lazy("page", "Title"), limit=100, required=True)
TAGS = Tags("tags", _("Tags"), hint=_("With commas between them: place, faction, handout"))
TEXT = Text(
    "text",
    _("Text"),
    hint=_("Markdown: # a heading, *italics*, **bold**. Type [[ to link to a page, a character or a scene."),
    limit=50_000,
    multiline=True,
)
GM_TEXT = Text(
    "gm_text",
    _("GM only"),
    hint=_("Players never get this part, even when the page is shown to the table."),
    limit=50_000,
    multiline=True,
)
ASPECT = Text("aspect", _("Its issue or aspect"), hint=_("Optional, for a face or a place."))
AUDIENCE = Choice("audience", _("Who reads it"), choices=dict(Audience.choices), default=Audience.PRIVATE)

CONTENT = (TITLE, TAGS, TEXT, GM_TEXT, ASPECT)
