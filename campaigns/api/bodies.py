"""Describes to OpenAPI a body that an action checks for itself, from the very inputs that it checks with."""

from collections.abc import Iterable
from typing import Any

from drf_spectacular.utils import inline_serializer
from rest_framework import serializers

from rules.inputs import Choice, Flag, Input, Names, Number, Text


def body_of(name: str, inputs: Iterable[Input], /, **more: Any) -> Any:
    return inline_serializer(name, {each.key: _field(each) for each in inputs} | more)


def _field(each: Input) -> Any:
    common: dict[str, Any] = {"required": each.required, "help_text": each.hint or None}
    match each:
        case Text():
            return serializers.CharField(max_length=each.limit, allow_blank=not each.required, **common)
        case Number():
            return serializers.IntegerField(
                min_value=each.low, max_value=each.high, allow_null=each.default is None, **common
            )
        case Flag():
            return serializers.BooleanField(**common)
        case Choice():
            return serializers.ChoiceField(
                [key for key in each.choices if key], allow_blank="" in each.choices, **common
            )
        case Names():
            return serializers.ListField(child=serializers.CharField(), max_length=each.limit, **common)
    return serializers.JSONField(**common)
