"""The arithmetic of undo, on nested plain values. None stands for a key that is not there."""

from collections.abc import Mapping
from typing import Any


def difference(old: Mapping[str, Any], new: Mapping[str, Any]) -> tuple[dict[str, Any], dict[str, Any]]:
    """Only the innermost values that differ, as they were and as they are."""
    before: dict[str, Any] = {}
    after: dict[str, Any] = {}
    for key in [key for key in {**old, **new} if old.get(key) != new.get(key)]:
        was, now = old.get(key), new.get(key)
        before[key], after[key] = (
            difference(was, now) if isinstance(was, dict) and isinstance(now, dict) else (was, now)
        )
    return before, after


def reverted(
    current: Mapping[str, Any], before: Mapping[str, Any], after: Mapping[str, Any]
) -> dict[str, Any] | None:
    """What to set in order to take a change back, or None if something that it set has changed since."""
    before, after = difference(before, after)
    return before if _is_untouched(current, before, after) else None


def overlaid(current: Mapping[str, Any], parts: Mapping[str, Any]) -> dict[str, Any]:
    result = dict(current)
    for key, value in parts.items():
        if isinstance(value, dict) and isinstance(result.get(key), dict):
            result[key] = overlaid(result[key], value)
        elif value is None:
            result.pop(key, None)
        else:
            result[key] = value
    return result


def _is_untouched(current: Any, before: Any, after: Any) -> bool:
    if isinstance(before, dict) and isinstance(after, dict):
        return isinstance(current, Mapping) and all(
            _is_untouched(current.get(key), before[key], after[key]) for key in after
        )
    return current in (before, after)
