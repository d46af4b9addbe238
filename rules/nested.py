"""Inputs made of other inputs, which only the API sends."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any

from django.utils.translation import gettext as _

from rules.inputs import Input, clean_all, within
from rules.refusals import Invalid


@dataclass(frozen=True, kw_only=True)
class Several(Input):
    kind = "several"

    item: Input
    limit: int
    default: Sequence[Any] = ()

    def clean(self, value: object) -> list[Any]:
        if not isinstance(value, list | tuple) or len(value) > self.limit:
            raise Invalid(_("This must be a list. The most it can hold: %d.") % self.limit)
        if self.required and not value:
            raise Invalid(_("This cannot be empty."))
        cleaned = []
        for position, each in enumerate(value):
            with within(str(position)):
                cleaned.append(self.item.clean(each))
        return cleaned

    def describe(self) -> dict[str, Any]:
        return {**super().describe(), "limit": self.limit, "item": self.item.describe()}


@dataclass(frozen=True, kw_only=True)
class Record(Input):
    kind = "record"

    inputs: Sequence[Input]

    def clean(self, value: object) -> dict[str, Any]:
        return clean_all(self.inputs, value)

    def describe(self) -> dict[str, Any]:
        return {**super().describe(), "inputs": [each.describe() for each in self.inputs]}
