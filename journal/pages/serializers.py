from typing import Any

from rest_framework import serializers

from campaigns.api.bodies import body_of
from campaigns.api.campaign import SEEN
from campaigns.api.feed import NamedSerializer
from campaigns.api.filters import Filters
from core.serializers import BoundedListField
from journal.models import Audience
from journal.pages.inputs import CONTENT
from journal.pages.reading import VisiblePage


class SharingSerializer(serializers.Serializer[Any]):
    audience = serializers.ChoiceField(Audience.choices, required=False)
    readers = BoundedListField(
        child=serializers.IntegerField(),
        max_length=1000,
        required=False,
        help_text="Ids of members, for the audience `members`.",
    )
    party_writes = serializers.BooleanField(
        required=False, help_text="Whether every player can write in it. Only for the audience `all`."
    )


NEW_PAGE = body_of("NewPage", CONTENT, **SharingSerializer().get_fields())
MERGED = "On a page that the party writes, the two edits are merged instead, unless they collide."
PAGE_CHANGE = body_of(
    "PageChange",
    CONTENT,
    **SharingSerializer().get_fields(),
    seen=serializers.DictField(help_text=f"{SEEN} {MERGED}"),
)


class PageFilters(Filters):
    audience = serializers.ChoiceField(Audience.choices, required=False)
    tag = serializers.CharField(source="tags__contains", required=False)

    def validate_tag(self, tag: str) -> list[str]:
        return [tag]


class TargetSerializer(serializers.Serializer[Any]):
    kind = serializers.CharField(help_text="page, character or scene.")
    id = serializers.IntegerField()
    name = serializers.CharField()


class SuggestionSerializer(serializers.Serializer[Any]):
    target = TargetSerializer()
    handle = serializers.CharField(help_text="What to write between `[[` and `]]`.")


class PageNameSerializer(serializers.Serializer[Any]):
    id = serializers.IntegerField()
    title = serializers.CharField()


class ListedPageSerializer(PageNameSerializer):
    tags = serializers.ListField(child=serializers.CharField())
    audience = serializers.ChoiceField(Audience.choices)
    party_writes = serializers.BooleanField()
    author = NamedSerializer()
    edited_at = serializers.DateTimeField()


class PageContentSerializer(serializers.Serializer[VisiblePage]):
    title = serializers.CharField(source="written.title")
    tags = serializers.ListField(child=serializers.CharField(), source="written.tags")
    text = serializers.CharField(help_text="Markdown, with its links as you would type them.")
    aspect = serializers.CharField(source="written.aspect", help_text="Of a face or a place.")
    html = serializers.CharField()
    gm_text = serializers.CharField(help_text="Empty for all but GMs.")
    gm_html = serializers.CharField()


class PageSerializer(PageContentSerializer):
    id = serializers.IntegerField(source="page.pk")
    audience = serializers.ChoiceField(Audience.choices, source="page.audience")
    readers = NamedSerializer(many=True, help_text="Empty for all but its author and GMs.")
    author = NamedSerializer(source="page.author")
    edited_at = serializers.DateTimeField(source="page.edited_at")
    party_writes = serializers.BooleanField(source="page.party_writes")
    feature = serializers.CharField(source="page.feature", help_text="`face`, `place` or empty.")
    may_edit = serializers.BooleanField(help_text="Whether you can share and delete it too.")
    may_write = serializers.BooleanField()
    links = TargetSerializer(many=True, source="targets")
    backlinks = PageNameSerializer(many=True)


class ListedVersionSerializer(PageNameSerializer):
    editor = NamedSerializer(help_text="Who replaced it.")
    replaced_at = serializers.DateTimeField()


class TextChangeSerializer(serializers.Serializer[Any]):
    part = serializers.CharField(help_text="`title`, `tags`, `aspect`, `text` or `gm_text`.")
    removed = serializers.CharField()
    added = serializers.CharField()


class PageVersionSerializer(PageContentSerializer):
    changes = TextChangeSerializer(many=True, help_text="What its `editor` did to it.")
    id = serializers.IntegerField(source="written.pk")
    editor = NamedSerializer(source="written.editor", help_text="Who replaced it.")
    replaced_at = serializers.DateTimeField(source="written.replaced_at")


class IllustrationSerializer(serializers.Serializer[Any]):
    key = serializers.CharField()
    markdown = serializers.CharField(help_text="Put it in the page's text.")
