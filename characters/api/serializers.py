from typing import Any

from django.urls import reverse
from drf_spectacular.utils import extend_schema_field
from rest_framework import serializers

from campaigns.api.campaign import SEEN
from campaigns.api.feed import NamedSerializer
from campaigns.api.filters import Filters
from campaigns.models import Member
from characters.actions.approval import NOTE
from characters.actions.cast import COPIES, NAME
from characters.models import Approval, Character, Kind
from characters.tokens import Colour
from characters.visible import VisibleCharacter
from core.serializers import BoundedDictField, BoundedListField
from rules.sheets import Pool
from rules.sheets.custom import KINDS, READERS
from rules.sheets.gauges import MAX_STEP

NEW_SHEET = (
    "A patch to the blank sheet. All of it is saved, or nobody is made. "
    "In a game with types of sheet, its `sheet_type` chooses one."
)


class SheetPatch(BoundedDictField):
    def to_internal_value(self, data: Any) -> dict[str, Any]:
        patch: dict[str, Any] = super().to_internal_value(data)
        patch.pop("extra_fields", None)  # part of what GET gives, but changed under `fields/`
        return patch


class PoolSerializer(serializers.Serializer[Any]):
    current = serializers.IntegerField()
    maximum = serializers.IntegerField(allow_null=True, required=False)


class FindingSerializer(serializers.Serializer[Any]):
    code = serializers.CharField()
    field = serializers.CharField()
    message = serializers.CharField()
    over = serializers.BooleanField(help_text="Over budget, rather than still to be filled in.")
    waived = serializers.BooleanField()


class ReviewSerializer(serializers.Serializer[Any]):
    state = serializers.ChoiceField(Approval.choices)
    note = serializers.CharField()
    findings = FindingSerializer(many=True)


class CharacterSerializer(serializers.Serializer[VisibleCharacter]):
    """Only what the caller may see: of an NPC, a player gets its public face."""

    id = serializers.IntegerField(source="character.pk")
    campaign = serializers.IntegerField(source="character.campaign_id")
    name = serializers.CharField(source="character.name")
    kind = serializers.ChoiceField(Kind.choices, source="character.kind")
    owner = NamedSerializer(source="character.owner", allow_null=True)
    shared_with = serializers.SerializerMethodField(
        help_text="Ids of the members who run it beside its owner."
    )
    shared_with_all = serializers.BooleanField(source="character.shared_with_all")
    hidden = serializers.BooleanField(source="character.hidden")
    retired = serializers.BooleanField(source="character.retired")
    deleted = serializers.BooleanField(source="character.deleted")
    colour = serializers.ChoiceField(Colour.choices, source="character.colour")
    portrait = serializers.SerializerMethodField()
    sheet = serializers.SerializerMethodField()
    pools = serializers.SerializerMethodField()
    review = serializers.SerializerMethodField(help_text="For the character's player and the GM.")

    def get_shared_with(self, who: VisibleCharacter) -> list[int]:
        return [each.pk for each in who.character.sharers]

    def get_portrait(self, who: VisibleCharacter) -> str | None:
        # A picture is cached for a day, so a new one needs a new address.
        picture = who.character.portrait_id
        return reverse("api:portrait", args=[who.character.pk], query={"v": picture}) if picture else None

    def get_sheet(self, who: VisibleCharacter) -> dict[str, Any]:
        values = {key: widget.value for key, widget in who.widgets.items()}
        specs = [spec for spec in who.character.custom_fields if spec["key"] in values]
        if who.is_face:
            specs = [{key: spec[key] for key in ("key", "kind", "label")} for spec in specs]
        return values | {"extra_fields": specs}

    @extend_schema_field(serializers.DictField(child=PoolSerializer()))
    def get_pools(self, who: VisibleCharacter) -> dict[str, Any]:
        return {
            key: {"current": widget.value, "maximum": widget.field.maximum}
            for key, widget in who.widgets.items()
            if isinstance(widget.field, Pool)
        }

    @extend_schema_field(ReviewSerializer(allow_null=True))
    def get_review(self, who: VisibleCharacter) -> dict[str, Any] | None:
        character = who.character
        if character.is_npc or not who.runs_it:
            return None
        findings = [
            FindingSerializer({**vars(each), "waived": each not in who.open_findings}).data
            for each in who.findings
        ]
        return {"state": character.approval, "note": character.approval_note, "findings": findings}


def described(member: Member, character: Character) -> dict[str, Any]:
    return CharacterSerializer(VisibleCharacter(member, character)).data


class CharacterFilters(Filters):
    kind = serializers.ChoiceField(Kind.choices, required=False)
    owner = serializers.IntegerField(required=False, min_value=0, max_value=2**62, help_text="A member's id.")
    retired = serializers.BooleanField(required=False)
    name = serializers.CharField(source="name__icontains", required=False, help_text="Any part of it.")


class NewCharacterSerializer(serializers.Serializer[Any]):
    name = serializers.CharField(max_length=NAME.limit)
    kind = serializers.ChoiceField(Kind.choices, default=Kind.PC.value)
    hidden = serializers.BooleanField(default=False)
    sheet = SheetPatch(required=False, help_text=NEW_SHEET)


class CharacterChangeSerializer(serializers.Serializer[Any]):
    name = serializers.CharField(max_length=NAME.limit)
    colour = serializers.ChoiceField(Colour.choices)
    sheet = SheetPatch(help_text="Only the fields to change, and of each only the parts to change.")
    owner = serializers.IntegerField(allow_null=True, help_text="A member's id. For a GM.")
    shared_with = BoundedListField(
        child=serializers.IntegerField(min_value=1, max_value=2**62),
        max_length=1000,
        help_text="Ids of the members who may run it beside its owner. For a GM. "
        "Given alone, it also turns `shared_with_all` off.",
    )
    shared_with_all = serializers.BooleanField(help_text="Every player, whenever they join. For a GM.")
    hidden = serializers.BooleanField(help_text="For a GM.")
    retired = serializers.BooleanField()
    seen = BoundedDictField(help_text=f"{SEEN} Keyed as `sheet` is; it may also hold `name`.")


class CopiesSerializer(serializers.Serializer[Any]):
    count = serializers.IntegerField(min_value=COPIES.low, max_value=COPIES.high, default=1)


class AdjustSerializer(serializers.Serializer[Any]):
    by = serializers.IntegerField(min_value=-MAX_STEP, max_value=MAX_STEP)


class MarkSerializer(serializers.Serializer[Any]):
    box = serializers.IntegerField(min_value=1, help_text="Counted from 1.")
    marked = serializers.BooleanField(default=True)


class BoxesSerializer(serializers.Serializer[Any]):
    boxes = serializers.ListField(child=serializers.BooleanField())


class WoundSerializer(serializers.Serializer[Any]):
    wound = serializers.CharField(max_length=1, help_text="The letter of its kind.")
    marked = serializers.BooleanField(default=True, help_text="False heals one.")


class WoundsSerializer(serializers.Serializer[Any]):
    wounds = serializers.CharField(allow_blank=True)


class ExtraFieldSerializer(serializers.Serializer[Any]):
    key = serializers.CharField(read_only=True)
    label = serializers.CharField(max_length=60)  # type: ignore[assignment]
    kind = serializers.ChoiceField(list(KINDS), required=False)
    size = serializers.IntegerField(allow_null=True, required=False)
    sight = serializers.ChoiceField(list(READERS), required=False)


class LayoutSerializer(serializers.Serializer[Any]):
    results = serializers.ListField(child=serializers.DictField())
    next = serializers.URLField(allow_null=True)


class NoteSerializer(serializers.Serializer[Any]):
    note = serializers.CharField(max_length=NOTE.limit, allow_blank=True, default="")


class WaiverSerializer(serializers.Serializer[Any]):
    code = serializers.CharField(max_length=100, help_text="The code of one of the sheet's findings.")
    waived = serializers.BooleanField(default=True)
