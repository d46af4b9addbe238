"""The arithmetic of undo, on nested plain values. None stands for a key that is not there."""

from collections.abc import Iterable, Iterator, Mapping
from dataclasses import dataclass
from typing import Any

Path = tuple[str, ...]


@dataclass(frozen=True)
class Revision:
    """One change to some parts of a value: boxes of a track, slots of a sheet, fields of a piece."""

    before: Mapping[str, Any]
    after: Mapping[str, Any]
    stands: bool = True

    @property
    def changes(self) -> dict[Path, tuple[Any, Any]]:
        """Each innermost value that it changed, as it was and as it became."""
        return dict(_innermost(*difference(self.before, self.after)))

    def touches(self, other: "Revision") -> bool:
        return any(one[: len(two)] == two[: len(one)] for one in self.changes for two in other.changes)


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


def restored(revision: Revision, earlier: Iterable[Revision], later: Iterable[Revision]) -> dict[str, Any]:
    """What to set so that things are as if the revision had never been made. `earlier` is newest first."""
    rewritten = {path for each in later for path in each.changes}
    # A part whose words or marks were set again belongs to the later revision. A count still goes back.
    kept = {
        path[0]
        for path, values in revision.changes.items()
        if path in rewritten and any(isinstance(value, str | bool) for value in values)
    }
    history = [(each.changes, each.stands) for each in earlier]
    back: dict[str, Any] = {}
    for path, (was, _now) in revision.changes.items():
        if path[0] not in kept:
            _put(back, path, _without_the_undone(path, was, history))
    return back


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


def _innermost(
    before: Mapping[str, Any], after: Mapping[str, Any], path: Path = ()
) -> Iterator[tuple[Path, tuple[Any, Any]]]:
    for key, now in after.items():
        if isinstance(before[key], dict) and isinstance(now, dict):
            yield from _innermost(before[key], now, (*path, key))
        else:
            yield (*path, key), (before[key], now)


def _without_the_undone(
    path: Path, value: Any, history: Iterable[tuple[Mapping[Path, tuple[Any, Any]], bool]]
) -> Any:
    """A revision that has been taken back must not return with the undoing of the one that replaced it."""
    for (was, now), stands in ((changes[path], stands) for changes, stands in history if path in changes):
        if stands:
            break
        if now == value:
            value = was
    return value


def _put(nested: dict[str, Any], path: Path, value: Any) -> None:
    for key in path[:-1]:
        nested = nested.setdefault(key, {})
    nested[path[-1]] = value
