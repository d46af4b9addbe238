"""The rules' dataclasses as the JSON that is stored, and back."""

from typing import Any, TypeVar

import msgspec

T = TypeVar("T")


def dump(value: object) -> Any:
    return msgspec.json.decode(msgspec.json.encode(value, order="deterministic"))


def load(data: object, shape: type[T]) -> T:
    return msgspec.convert(data, shape)
