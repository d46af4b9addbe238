from typing import Any

from drf_spectacular.utils import inline_serializer
from rest_framework import serializers

from accounts.links import absolute
from campaigns.api.feed import NamedSerializer
from core.serializers import BoundedListField
from journal.actions.personal import DRAFT
from journal.actions.posts import CITES
from journal.inputs import TEXT
from journal.models import Room
from journal.visible import VisiblePost


def list_of(item: type[serializers.Serializer[Any]]) -> Any:
    fields = {"results": item(many=True), "next": serializers.URLField(allow_null=True)}
    return inline_serializer(item.__name__.replace("Serializer", "List"), fields)


def _ids(help_text: str, most: int = 1000, **more: Any) -> serializers.ListField:
    return BoundedListField(child=serializers.IntegerField(), max_length=most, help_text=help_text, **more)


class RoomSerializer(serializers.Serializer[Any]):
    room = serializers.ChoiceField(Room.choices, default=Room.STORY)


class CitationSerializer(serializers.Serializer[Any]):
    number = serializers.IntegerField(help_text="Of its event in the feed.")
    label = serializers.CharField()  # type: ignore[assignment]
    roll = serializers.IntegerField(allow_null=True, help_text="The id of a typed roll.")
    exchange = serializers.IntegerField(allow_null=True)


class CalculationSerializer(CitationSerializer):
    undone = serializers.BooleanField(source="entry.event.undone")
    calculation = serializers.DictField(help_text="The roll or the exchange, as the feed tells it to you.")


class GaugeSerializer(serializers.Serializer[Any]):
    key = serializers.CharField()
    kind = serializers.CharField()
    label = serializers.CharField()  # type: ignore[assignment]
    value = serializers.JSONField()
    maximum = serializers.IntegerField(allow_null=True)


class TracksSerializer(serializers.Serializer[Any]):
    signature = serializers.CharField()
    gauges = GaugeSerializer(many=True)


class PostSerializer(serializers.Serializer[Any]):
    id = serializers.IntegerField(source="post.pk")
    number = serializers.IntegerField(source="post.number", help_text="Its place in a thread.")
    url = serializers.SerializerMethodField(help_text="Its permanent link.")
    scene = serializers.IntegerField(source="post.scene_id")
    room = serializers.ChoiceField(Room.choices, source="post.room")
    author = NamedSerializer()
    character = NamedSerializer(allow_null=True)
    narrated = serializers.BooleanField(source="post.narrated")
    hidden = serializers.BooleanField(source="is_hidden", help_text="Its speaker is or was hidden.")
    text = serializers.CharField(source="post.text")
    html = serializers.CharField(source="post.html")
    whisper_to = NamedSerializer(many=True, source="listeners")
    mentioned_members = NamedSerializer(many=True)
    mentioned_characters = NamedSerializer(many=True)
    cites = CitationSerializer(many=True, source="citations")
    tracks = TracksSerializer(allow_null=True)
    written_at = serializers.DateTimeField(source="post.written_at")
    edited_at = serializers.DateTimeField(source="post.edited_at", allow_null=True)

    def get_url(self, shown: VisiblePost) -> str:
        return absolute("post", shown.post.pk)


class PostQuerySerializer(RoomSerializer):
    after = serializers.IntegerField(min_value=0, default=0, help_text="A post's number. Oldest first.")
    before = serializers.IntegerField(min_value=0, required=False, help_text="Or this: newest first.")


class MarkdownSerializer(serializers.Serializer[Any]):
    text = serializers.CharField(max_length=TEXT.limit, help_text="Markdown.")


class ChoicesSerializer(serializers.Serializer[Any]):
    character = serializers.IntegerField(allow_null=True, default=None, help_text="Null for the narrator.")
    whisper_to = _ids("Members.", default=list)
    cites = _ids("The numbers of rolls' or exchanges' events.", CITES.limit, default=list)
    with_tracks = serializers.BooleanField(default=False)


class NewPostSerializer(MarkdownSerializer, RoomSerializer, ChoicesSerializer):
    pass


class PostEditSerializer(MarkdownSerializer):
    seen = serializers.CharField(required=False, help_text="The text that you started from.")


class PostMoveSerializer(serializers.Serializer[Any]):
    scene = serializers.IntegerField(required=False)
    room = serializers.ChoiceField(Room.choices, required=False)


class VersionSerializer(serializers.Serializer[Any]):
    text = serializers.CharField()
    editor = NamedSerializer(help_text="Who replaced it.")
    replaced_at = serializers.DateTimeField()


class DraftSerializer(ChoicesSerializer):
    text = serializers.CharField(max_length=DRAFT.limit, allow_blank=True, trim_whitespace=False)
    seen = serializers.CharField(
        required=False, write_only=True, allow_blank=True, help_text="The text that you started from."
    )


class ThreadSerializer(serializers.Serializer[Any]):
    locked = serializers.BooleanField()
    limited = serializers.BooleanField()
    characters = NamedSerializer(many=True)
    private = serializers.BooleanField()


class ThreadChangeSerializer(serializers.Serializer[Any]):
    locked = serializers.BooleanField()
    characters = _ids("The only ones that players may post as. Empty for any.")
    private = serializers.BooleanField(help_text="Only their players and the GMs read it.")


class BookmarkSerializer(RoomSerializer):
    up_to = serializers.IntegerField(min_value=0, required=False, help_text="A post's number. Else all.")
    numbers = _ids("Only the posts with these numbers.", required=False, write_only=True)


class UnreadSerializer(serializers.Serializer[Any]):
    scene = NamedSerializer()
    count = serializers.IntegerField()
    mentions = serializers.IntegerField(help_text="How many mention you or are whispered to you.")
    url = serializers.CharField(help_text="The path of the first.")
    latest = serializers.IntegerField(help_text="The number of the newest.")


class HtmlSerializer(serializers.Serializer[Any]):
    html = serializers.CharField()
