from typing import Any

from django.utils.translation import gettext as _
from rest_framework import serializers

from campaigns.models import Definition
from core.serializers import BoundedDictField
from destino.editor.impact import Impact
from destino.editor.impact.notes import LOOKS
from rules.definitions import limits
from rules.definitions.merging import SIDES

SEEN = "The draft's `tag` as you read it. If the draft or the game has changed since: 409."


class GameFileSerializer(serializers.Serializer[Any]):
    file = serializers.FileField()


class GameVersionSerializer(serializers.Serializer[Definition]):
    version = serializers.IntegerField(source="number")
    author = serializers.CharField(source="author.name")
    saved_at = serializers.DateTimeField()
    current = serializers.SerializerMethodField()

    def get_current(self, definition: Definition) -> bool:
        return definition.key == definition.campaign.definition_key


class PartChangeSerializer(serializers.Serializer[Any]):
    group = serializers.CharField(help_text="The file's key for such parts: `rolls`, `fields`, `resets`…")
    key = serializers.CharField(help_text="Empty where the parts have none.")
    how = serializers.CharField(help_text="`added`, `changed` or `removed`.")
    name = serializers.CharField()
    detail = serializers.CharField()


class VersionChangesSerializer(serializers.Serializer[Any]):
    before = serializers.IntegerField(
        source="before.number", allow_null=True, help_text="The one it replaced."
    )
    parts = PartChangeSerializer(many=True)


class SheetNoteSerializer(serializers.Serializer[Any]):
    code = serializers.CharField(help_text=", ".join(f"`{code}`" for code in LOOKS))
    field = serializers.CharField()
    text = serializers.CharField()


class SheetImpactSerializer(serializers.Serializer[Any]):
    id = serializers.IntegerField()
    name = serializers.CharField()
    notes = SheetNoteSerializer(many=True)


class ImpactSerializer(serializers.Serializer[Any]):
    parts = PartChangeSerializer(many=True)
    characters = SheetImpactSerializer(many=True, help_text="Those to whose sheets anything happens.")
    reveals = serializers.BooleanField(help_text="Whether more people would see any field.")
    waiting = serializers.ListField(
        child=serializers.IntegerField(), help_text="The exchanges that will finish by the earlier rules."
    )

    def to_representation(self, impact: Impact) -> dict[str, Any]:
        sheets = impact.by_character.items()
        told = {
            "parts": impact.parts,
            "characters": [{"id": each.pk, "name": each.name, "notes": notes} for each, notes in sheets],
            "reveals": bool(impact.revealed),
            "waiting": [each.exchange.pk for each in impact.waiting],
        }
        return super().to_representation(told)


class GameClashSerializer(serializers.Serializer[Any]):
    place = serializers.CharField()
    title = serializers.CharField()
    mine = serializers.CharField()
    theirs = serializers.CharField()


class GameDraftSerializer(serializers.Serializer[Any]):
    text = serializers.CharField(source="draft.text", help_text="With no draft, the game as it stands.")
    base = serializers.IntegerField(source="draft.base.number", help_text="The version that it changes.")
    current = serializers.IntegerField(source="current.number")
    tag = serializers.CharField()
    clashes = GameClashSerializer(many=True, source="questions", help_text="With what was saved since.")
    fault = serializers.CharField(allow_null=True, help_text="Why the two together cannot be saved.")
    impact = ImpactSerializer(allow_null=True, help_text="Null while there is a clash or a fault.")


class NewGameDraftSerializer(serializers.Serializer[Any]):
    text = serializers.CharField(max_length=limits.FILE_BYTES, trim_whitespace=False)
    base = serializers.IntegerField(
        min_value=1, required=False, help_text="The version that it changes, if not the draft's own."
    )


class SaveGameDraftSerializer(serializers.Serializer[Any]):
    seen = serializers.CharField(max_length=32, required=False, help_text=SEEN)


class SettleGameDraftSerializer(SaveGameDraftSerializer):
    keep = BoundedDictField(
        default=dict, help_text="`mine` or `theirs`, for the `place` of each clash. `*` is the whole game."
    )

    def validate_keep(self, keep: dict[str, Any]) -> dict[str, Any]:
        if any(side not in SIDES for side in keep.values()):
            raise serializers.ValidationError(_("Choose one of the listed values."))
        return keep
