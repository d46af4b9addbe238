"""The two halves of a field that saves by itself: how a page draws it, and how a view reads it back."""

from collections.abc import Iterator, Mapping, Sequence
from contextlib import contextmanager
from dataclasses import dataclass, field
from itertools import product
from typing import Any
from zlib import crc32

from django.http import HttpRequest, HttpResponse, QueryDict
from django.shortcuts import render
from django.utils.functional import cached_property
from django_htmx.http import reswap, retarget

from rules.inputs import FEW_CHOICES, Choice, Flag, Input, Name, Number
from rules.refusals import Invalid, NotFound, Overtaken, Words
from rules.tick_tables import TickTable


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
    def default_text(self) -> str:
        return self.input.write(self.input.default)

    @property
    def choices(self) -> Mapping[str, Words]:
        return self.input.choices if isinstance(self.input, Choice | Name) else {}

    @property
    def is_long_list(self) -> bool:
        return len(self.choices) > FEW_CHOICES

    @property
    def shown(self) -> str:
        return self.input.show(self.value)

    @property
    def boxes(self) -> list[int]:
        """The ticks in each, for a number that is drawn so."""
        if not (isinstance(self.input, Number) and (per_box := self.input.per_box)):
            return []
        return [max(0, min(self.value - before, per_box)) for before in range(0, self.input.high, per_box)]

    @property
    def rows(self) -> list[tuple[str, list["Control"]]]:
        """Those of a table to tick, each with a control for every box."""
        if not isinstance(table := self.input, TickTable):
            return []

        def box(row: str, group: str, column: str) -> Control:
            label = f"{table.vocabulary.label(row)} · {table.groups[group]}: {table.columns[column]}"
            path = [*self.path, row, group, column]
            # A name can be in any script, and its row can move.
            key = f"{self.id}-{crc32(repr(path).encode()):08x}"
            return Control(
                Flag(column, label), column in self.value.get(row, {}).get(group, ()), key, self.url, path
            )

        boxes = list(product(table.groups, table.columns))
        rows = table.vocabulary.in_order(table.rows)
        return [(table.vocabulary.label(row), [box(row, *each) for each in boxes]) for row in rows]

    @property
    def is_unusual(self) -> bool:
        return self.value not in (self.input.default, None, "")


@dataclass(frozen=True)
class Edit:
    """What a control posts, as the patch that an API client would have sent."""

    patch: dict[str, Any]
    seen: dict[str, Any]


@dataclass(frozen=True)
class Dialog:
    """A form made from inputs: see controls/dialog.html."""

    title: Words
    inputs: Sequence[Input]
    verb: Words
    initial: Mapping[str, Any] = field(default_factory=dict)
    headings: Mapping[str, Words] = field(default_factory=dict)  # by the input that each stands above

    @cached_property
    def controls(self) -> list[Control]:
        return [
            Control(each, self.initial.get(each.key, each.default), f"ask-{each.key}") for each in self.inputs
        ]

    @property
    def buttons(self) -> Control | None:
        return next((each for each in self.controls if getattr(each.input, "as_buttons", False)), None)

    @property
    def shown(self) -> list[Control]:
        return [each for each in self.controls if not each.input.folded and each is not self.buttons]

    @property
    def folded(self) -> list[Control]:
        return [each for each in self.controls if each.input.folded]

    @property
    def has_many_boxes(self) -> bool:
        return sum(isinstance(each.input, Flag) for each in self.shown) > FEW_CHOICES

    @property
    def first_blank(self) -> Control | None:
        return next((each for each in self.shown if each.input.required and not each.value), None)

    @property
    def is_ready(self) -> bool:
        """Whether it can be sent as it opens, so that the focus belongs on its button."""
        return self.first_blank is None


def ask(request: HttpRequest, dialog: Dialog, **context: object) -> HttpResponse:
    return render(request, "controls/dialog.html", {"dialog": dialog, **context})


def in_dialog(response: HttpResponse) -> HttpResponse:
    """For a click that turns out to need one more question."""
    return reswap(retarget(response, "#dialog"), "innerHTML")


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


def number_in(form: Mapping[str, Any], key: str) -> int | None:
    """An id or an event's number, which a page may leave out."""
    number = Number(key, "", low=0, high=2**31)
    return number.clean(number.read(form.get(key, "")))


def done() -> HttpResponse:
    """The answer to a click. What changed reaches the clicker as it reaches everyone: by the socket."""
    return HttpResponse(status=204)


def _nest(path: Sequence[str], value: Any) -> Any:
    for key in reversed(path):
        value = {key: value}
    return value
