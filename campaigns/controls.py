"""The two halves of a field that saves by itself: how a page draws it, and how a view reads it back."""

from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from dataclasses import dataclass
from typing import Any

from django.http import HttpResponse, QueryDict

from rules.inputs import Choice, Input
from rules.refusals import Invalid, NotFound, Overtaken, Words


@dataclass(frozen=True)
class Control:
    input: Input
    value: Any
    id: str
    url: str = ""  # where it saves itself; none for a reader, or inside a larger form
    path: Sequence[str] = ()
    while_typing: bool = False  # rather than when it loses the focus

    @property
    def text(self) -> str:
        return self.input.write(self.value)

    @property
    def choices(self) -> list[tuple[str, Words]]:
        """A list, since in a template `choices.items` would find a skill named "items" first."""
        return list(getattr(self.input, "choices", {}).items())

    @property
    def shown(self) -> Words:
        return self.input.choices.get(self.value, "") if isinstance(self.input, Choice) else self.text


@dataclass(frozen=True)
class Edit:
    """What a control posts, as the patch that an API client would have sent."""

    patch: dict[str, Any]
    seen: dict[str, Any]


def blank_controls(inputs: Sequence[Input], prefix: str) -> list[Control]:
    return [Control(each, each.default, f"{prefix}-{each.key}") for each in inputs]


def input_named(inputs: Sequence[Input], key: str) -> Input:
    for each in inputs:
        if each.key == key:
            return each
    raise NotFound


@contextmanager
def editing(form: QueryDict, control: Input, path: Sequence[str]) -> Iterator[Edit]:
    seen = {}
    if "seen" in form:
        try:
            seen = _nest(path, control.clean(control.read(form.get("seen", ""))))
        except Invalid:
            seen = _nest(path, None)  # never a value that was stored, so the editor is shown what is
    try:
        yield Edit(_nest(path, control.read(form.get("value", ""))), seen)
    except Overtaken as refusal:
        refusal.details["theirs"] = control.write(refusal.details["current"])
        raise


def done() -> HttpResponse:
    """The answer to a click. What changed reaches the clicker as it reaches everyone: by the socket."""
    return HttpResponse(status=204)


def _nest(path: Sequence[str], value: Any) -> Any:
    for key in reversed(path):
        value = {key: value}
    return value
