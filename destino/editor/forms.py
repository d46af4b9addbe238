"""The form of any part, derived from its struct and the table of wording."""

from collections.abc import Iterator, Mapping
from dataclasses import dataclass
from typing import Any

from django.http import QueryDict
from django.utils.functional import cached_property
from django.utils.translation import gettext as _
from msgspec import inspect
from msgspec.structs import replace

from destino.editor import controls, lines
from destino.editor.attributes import Attribute, attributes_of
from destino.editor.bases import base_under, is_overlay
from destino.editor.controls import Control
from destino.editor.keys import with_keys
from destino.editor.languages import OWN, other_languages
from destino.editor.places import Placed
from destino.editor.references import reference
from destino.editor.retired import Retired, with_old_keys
from destino.editor.wording import Wording, wording_of
from rules import inputs
from rules.definitions import fields as kinds
from rules.definitions import limits
from rules.definitions.bases import are_shared
from rules.definitions.game import BuiltIn
from rules.definitions.parts import Named
from rules.definitions.rolls import Counter, Group, Pick
from rules.refusals import Invalid, Words

TYPED = inputs.Text("", "", limit=limits.FILE_BYTES, multiline=True)
# What a plain value can say in one kind of list, but not in another.
MEANINGLESS = {
    "fields": ("folded", "closes"),
    "columns": ("seen_by", "set_by", "on_card", "out", "aspect", "rolled"),
    "inputs": ("on_card", "out", "closes", "per_box", "aspect", "rolled"),
    "built_in": ("part", "key"),  # its line in the outline has settled these
}
WITH_NO_TEXT: dict[type, type[Control]] = {
    inspect.BoolType: controls.Flag,
    inspect.IntType: controls.Number,
    inspect.DictType: lines.Assignments,
}
TYPED_AS_LIST: dict[type, type[Control]] = {
    inspect.IntType: controls.Numbers,
    inspect.TupleType: lines.Rows,
    inspect.DictType: lines.Samples,
    inspect.StructType: lines.Names,
}


@dataclass(frozen=True)
class Box:
    """A control in one language."""

    control: Control
    language: str = OWN

    @property
    def name(self) -> str:
        return f"{self.control.name}-{self.language}" if self.language else self.control.name

    @property
    def text(self) -> str:
        return self.control.text(self.language)

    @property
    def placeholder(self) -> Words:
        """A translation starts from what is written in one's own language."""
        return self.control.text() if self.language else self.control.placeholder


class PartForm:
    def __init__(self, placed: Placed) -> None:
        self.placed = placed

    @cached_property
    def controls(self) -> list[Control]:
        attributes, meaningless = attributes_of(self.placed.kind), _meaningless(self.placed)
        found = (
            control_for(self.placed, attributes[name], wording)
            for name, wording in wording_of(self.placed.kind).items()
            if name not in meaningless
        )
        return [each for each in found if each]

    @property
    def names(self) -> list[str]:
        return [each.name for each in self.controls]

    @property
    def usual(self) -> list[Box]:
        return [Box(each) for each in self.controls if each.wording.is_usual]

    @property
    def folded(self) -> list[Box]:
        return [Box(each) for each in self.controls if not each.wording.is_usual]

    @property
    def translations(self) -> dict[str, list[Box]]:
        """By the name of each language."""
        translated = [each for each in self.controls if each.is_translated]
        languages = other_languages().items() if translated else ()
        return {name: [Box(each, code) for each in translated] for code, name in languages}

    def boxes(self) -> Iterator[Box]:
        yield from map(Box, self.controls)
        for boxes in self.translations.values():
            yield from boxes

    def read(self, sent: QueryDict, used: Mapping[str, str], retired: Retired) -> Placed:
        """The part as the form has it. What was left as it was drawn is not read, and so cannot change."""
        values: dict[str, Any] = {}
        for box in self.boxes():
            control = box.control
            with inputs.within(box.name):
                typed = TYPED.clean("\n".join(sent.getlist(box.name)))
                if box.name in sent and typed != box.text.strip():
                    # A first line that is not translated must still count.
                    typed = _leading_lines(sent, box) + typed
                    so_far = values.get(control.name, control.value)
                    values[control.name] = control.read(typed, so_far, box.language)
        part = replace(self.placed.part, **values)
        if isinstance(part, Named) and not (part.key or part.label or isinstance(part, Group)):
            raise Invalid(_("This cannot be empty."), field="label")
        holder, index = self.placed.holder, self.placed.index
        part = with_old_keys(Placed(part, holder, index), retired)
        return Placed(with_keys(Placed(part, holder, index), used), holder, index)


def _leading_lines(sent: QueryDict, box: Box) -> str:
    if not (box.language and isinstance(box.control, lines.Labels)):
        return ""
    typed = str(sent[box.name])
    return "\n" * typed[: len(typed) - len(typed.lstrip())].count("\n")


def control_for(placed: Placed, attribute: Attribute, wording: Wording) -> Control | None:
    """None for what holds parts, which have forms of their own."""
    if attribute.kinds not in ((), (Named,)):
        return None
    if attribute.values:
        return controls.OneOf(placed, attribute, wording, lambda: _listed(placed, attribute, wording))
    if offered := reference(placed.kind, attribute.name):
        if attribute.items:
            return controls.SomeOf(placed, attribute, wording, lambda: offered(placed))
        nothing = {} if attribute.is_required else {"": "—"}
        return controls.OneOf(placed, attribute, wording, lambda: {**nothing, **offered(placed)})
    return _typed_as(attribute)(placed, attribute, wording)


def _typed_as(attribute: Attribute) -> type[Control]:
    if attribute.items:
        return lines.Labels if len(attribute.items) > 1 else TYPED_AS_LIST[type(attribute.items[0])]
    texts = [each for each in attribute.types if isinstance(each, inspect.StrType)]
    if not texts:
        return WITH_NO_TEXT[type(attribute.types[0])]
    if attribute.takes(inspect.DictType):
        return controls.Label if texts[0].max_length == limits.LABEL_LENGTH else controls.Prose
    if attribute.name == "key":
        return controls.Key
    return Control if texts[0].max_length else controls.Formula


def _listed(placed: Placed, attribute: Attribute, wording: Wording) -> dict[str, Words]:
    if attribute.name == "seen_by" and placed.holder and placed.holder.attribute.name == "inputs":
        return {"sheet": wording.choices["everyone"], "gm": wording.choices["gm"]}
    return {value: wording.choices[value] for value in wording.choices if value in attribute.values}


def _meaningless(placed: Placed) -> tuple[str, ...]:
    held_in = placed.holder.attribute.name if placed.holder else ""
    is_always_open = held_in == "inputs" and isinstance(placed.part, Pick | Counter | kinds.Text)
    open_ones = ("seen_by", "set_by") if is_always_open else ()
    return (*MEANINGLESS.get(held_in, ()), *open_ones, *_not_in_this_game(placed))


def _not_in_this_game(placed: Placed) -> Iterator[str]:
    game, part = placed.game, placed.part
    base = base_under(game)
    if not base.has_aspects:
        yield "aspect"
    if not base.has_invokes:
        yield "invokes"
    if len(base.rolled) < 2:
        yield "rolled_as"
        if not any(each.shared for each in game.sheets):
            yield "rolled"
    if not is_overlay(game):
        yield from ("into", "hits")
    if isinstance(part, kinds.Clock):
        yield "hits"
    if isinstance(part, BuiltIn):
        if not base.can_hide(part.part, part.key, shared=are_shared(game, part.sheets)):
            yield "hidden"
        if not part.sheets and (len(game.sheets) < 2 or part.part in ("trait", "move")):
            yield "sheets"
