from typing import Any

from rest_framework import serializers

from campaigns.models import Member
from core.serializers import BoundedListField
from counters.actions.marks import TRIGGER_STATES
from counters.inputs import BY, CONDITION, SIDE, VISIBILITY
from counters.models import Counter
from counters.visible import VisibleCounter
from rules.counters.filling import SEVERITIES
from rules.counters.shapes import KINDS, MAIN
from scenes.access import visible


class TriggerSerializer(serializers.Serializer[Any]):
    title = serializers.CharField()
    text = serializers.CharField()
    state = serializers.CharField(
        help_text="`armed`, `fired`, `kept` or `revealed`. A player gets only the last."
    )


class CounterBoxSerializer(serializers.Serializer[Any]):
    number = serializers.IntegerField()
    marked = serializers.BooleanField()
    text = serializers.CharField()


class LevelSerializer(serializers.Serializer[Any]):
    key = serializers.CharField()
    label = serializers.CharField()  # type: ignore[assignment]
    severity = serializers.CharField(help_text="Empty where it plays no part, or is not yours to see.")
    boxes = CounterBoxSerializer(many=True)
    trigger = TriggerSerializer(allow_null=True)


class LandingSerializer(serializers.Serializer[Any]):
    severity = serializers.CharField()
    preview = serializers.CharField()
    boxes = serializers.IntegerField()
    closes = serializers.BooleanField()


class TrackSerializer(serializers.Serializer[Any]):
    side = serializers.CharField()
    label = serializers.CharField()  # type: ignore[assignment]
    marked = serializers.IntegerField()
    levels = LevelSerializer(many=True, help_text="From the bottom up.")
    landings = LandingSerializer(many=True, help_text="What each severity would do, if you may enter one.")


class CounterSerializer(serializers.Serializer[VisibleCounter]):
    id = serializers.IntegerField(source="counter.pk")
    name = serializers.CharField(source="counter.name")
    kind = serializers.ChoiceField(list(KINDS), source="counter.kind")
    mode = serializers.CharField(source="counter.mode")
    visibility = serializers.ChoiceField(list(VISIBILITY.choices), source="counter.visibility")
    scene = serializers.IntegerField(source="counter.scene_id", allow_null=True)
    character = serializers.IntegerField(source="counter.character_id", allow_null=True)
    written = serializers.BooleanField()
    round = serializers.BooleanField(source="counter.round")
    is_clock = serializers.BooleanField(help_text="A plain clock: round, with one level and no words.")
    closed = serializers.BooleanField(source="counter.closed")
    winner = serializers.CharField(
        source="counter.winner", help_text="A closed contest's `success` or `failure`."
    )
    archived = serializers.BooleanField(source="counter.archived")
    lacks_triggers = serializers.BooleanField(help_text="For a GM: an event counter has a level with none.")
    tracks = TrackSerializer(many=True)


class CounterListSerializer(serializers.Serializer[Any]):
    results = CounterSerializer(many=True)
    next = serializers.URLField(allow_null=True)


class EntrySerializer(serializers.Serializer[Any]):
    counter = serializers.IntegerField()
    severity = serializers.ChoiceField(list(SEVERITIES))
    side = serializers.ChoiceField(list(SIDE.choices), default=MAIN)
    text = serializers.CharField(max_length=CONDITION.limit, allow_blank=True, default="")


class EntriesSerializer(serializers.Serializer[Any]):
    entries = BoundedListField(child=EntrySerializer(), min_length=1, max_length=100)
    winner = serializers.CharField(allow_blank=True, default="", help_text="Which side, should both finish.")


class AdvanceSerializer(serializers.Serializer[Any]):
    by = serializers.IntegerField(
        min_value=BY.low, max_value=BY.high, default=1, help_text="Segments to fill, or below 0 to empty."
    )


class ClosingSerializer(serializers.Serializer[Any]):
    closed = serializers.BooleanField(default=True, help_text="False reopens it.")
    winner = serializers.CharField(allow_blank=True, default="")


class WriteBoxSerializer(serializers.Serializer[Any]):
    text = serializers.CharField(max_length=CONDITION.limit, allow_blank=True, required=False)
    seen = serializers.CharField(allow_blank=True, required=False, help_text="The text that you last saw.")


class EraseSerializer(serializers.Serializer[Any]):
    rearm = serializers.BooleanField(default=False, help_text="Arm the level's trigger again.")


class MoveMarkSerializer(EraseSerializer):
    to = serializers.CharField(help_text="A level's key.")


class SettleSerializer(serializers.Serializer[Any]):
    state = serializers.ChoiceField(TRIGGER_STATES, default="revealed")
    title = serializers.CharField(allow_blank=True, required=False)
    text = serializers.CharField(allow_blank=True, required=False)


class PresetSerializer(serializers.Serializer[Any]):
    key = serializers.CharField(help_text="What to give as `preset`. A saved one's is its id.")
    name = serializers.CharField()


class PresetListSerializer(serializers.Serializer[Any]):
    results = PresetSerializer(many=True)
    next = serializers.URLField(allow_null=True)


def shown(member: Member, counter_id: int) -> dict[str, Any]:
    return CounterSerializer(VisibleCounter(member, visible(member, Counter, counter_id))).data


def listed(member: Member, counters: list[Counter]) -> dict[str, Any]:
    return CounterListSerializer(
        {"results": [VisibleCounter(member, each) for each in counters], "next": None}
    ).data
