"""Fields for a request's body. DRF's own check every item first, and only then how many they are."""

from typing import Any

from rest_framework import serializers

from rules.inputs import as_mapping
from rules.refusals import Invalid


class BoundedListField(serializers.ListField):
    max_length: int

    def __init__(self, *, max_length: int, **more: Any) -> None:
        super().__init__(max_length=max_length, **more)

    def to_internal_value(self, data: Any) -> list[Any]:
        if isinstance(data, list) and len(data) > self.max_length:
            self.fail("max_length", max_length=self.max_length)
        return super().to_internal_value(data)


class BoundedDictField(serializers.DictField):
    def to_internal_value(self, data: Any) -> dict[str, Any]:
        try:
            as_mapping(data)
        except Invalid as refusal:
            raise serializers.ValidationError(str(refusal)) from refusal
        return super().to_internal_value(data)
