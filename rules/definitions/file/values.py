"""Holds plain values against the declarations. msgspec would too, but in English and by position."""

import difflib
import re
from collections.abc import Collection, Mapping, Sequence
from typing import Any

from django.utils.translation import gettext as _
from msgspec import inspect as types

from rules.definitions import limits
from rules.definitions.checks import at, bad_game, is_key, numbered
from rules.inputs import whole_number_from
from rules.refusals import Invalid

UNSTORABLE = re.compile("[\x00\ud800-\udfff]")
_GIVEN_AS: dict[type[types.Type], tuple[type, ...]] = {
    types.NoneType: (type(None),),
    types.BoolType: (bool,),
    types.IntType: (int,),
    types.StrType: (str,),
    types.TupleType: (list, tuple),
    types.VarTupleType: (list, tuple),
    types.DictType: (Mapping,),
    types.StructType: (Mapping,),
}


def check(value: Any, declared: types.Type) -> None:
    allowed = declared.types if isinstance(declared, types.UnionType) else (declared,)
    fitting = [each for each in allowed if _is_given_as(value, each)]
    match fitting:
        case []:
            wanted = dict.fromkeys(filter(None, map(_called, allowed)))
            either = _("or")
            raise bad_game(_("This must be %s.") % f" {either} ".join(wanted))
        case [types.StructType(), *_]:
            _check_part(
                value, _kind_of(value, [each for each in fitting if isinstance(each, types.StructType)])
            )
        case [only]:
            _check_as(value, only)


def printable(typed: object, most: int = 2 * limits.KEY_LENGTH) -> str:
    """What was typed, fit to be quoted in a sentence."""
    text = typed if isinstance(typed, str) else "?"
    return "".join(each if each.isprintable() else "�" for each in text[:most]) + "…" * (len(text) > most)


def _is_given_as(value: object, declared: types.Type) -> bool:
    if isinstance(value, bool):  # which Python takes for a number
        return isinstance(declared, types.BoolType)
    return isinstance(value, _GIVEN_AS[_sort_of(declared)])


def _sort_of(declared: types.Type) -> type[types.Type]:
    if isinstance(declared, types.LiteralType):
        return types.StrType if isinstance(declared.values[0], str) else types.IntType
    return type(declared)


def _called(declared: types.Type) -> str:
    return {
        types.BoolType: _("true or false"),
        types.IntType: _("a whole number"),
        types.StrType: _("a text in quotes"),
        types.TupleType: _("a pair in [ ]"),
        types.VarTupleType: _("a list in [ ], or parts under headings in [[ ]]"),
        types.DictType: _("names and values in { }"),
        types.StructType: _("names and values in { }"),
    }.get(_sort_of(declared), "")


def _check_as(value: Any, declared: types.Type) -> None:
    match declared:
        case types.LiteralType(values=[int(only)]) if value != only:
            raise bad_game(_("This must be %s.") % only)
        case types.LiteralType(values=values) if value not in values:
            raise _not_among(value, [str(each) for each in values])
        case types.IntType():
            _check_number(value, declared)
        case types.StrType():
            _check_text(value, declared)
        case types.TupleType(item_types=item_types):
            if len(value) != len(item_types):
                raise bad_game(_("This must be %s.") % _called(declared))
            _check_items(value, item_types)
        case types.VarTupleType():
            _check_count(value, declared)
            _check_items(value, [declared.item_type] * len(value))
        case types.DictType():
            _check_count(value, declared)
            for name, each in value.items():
                with at(printable(name) or "?"):
                    check(name, declared.key_type)
                    check(each, declared.value_type)


def _check_number(number: int, declared: types.IntType) -> None:
    low = -limits.NUMBER if declared.ge is None else declared.ge
    high = limits.NUMBER if declared.le is None else declared.le
    if not low <= number <= high:
        raise bad_game(whole_number_from(low, high))


def _check_text(text: str, declared: types.StrType) -> None:
    if UNSTORABLE.search(text):
        raise bad_game(_("This holds a character that cannot be stored."))
    if declared.min_length and not text:
        raise bad_game(_("This cannot be empty."))
    if declared.max_length and len(text) > declared.max_length:
        raise bad_game(_("This can be %d characters long at most.") % declared.max_length)
    if declared.pattern and not re.fullmatch(declared.pattern, text):
        # The other pattern that is declared only keeps out what cannot be stored.
        raise bad_game(_("This must be the code of a language, such as en, pt-BR or ru."))


def _check_count(items: Collection[object], declared: types.VarTupleType | types.DictType) -> None:
    if declared.min_length and not items:
        raise bad_game(_("This cannot be empty."))
    if declared.max_length and len(items) > declared.max_length:
        raise bad_game(_("This is too many. The most it can hold: %d.") % declared.max_length)


def _check_items(items: Sequence[object], declared: Sequence[types.Type]) -> None:
    for (position, item), of_type in zip(numbered(items), declared, strict=True):
        key = item.get("key") if isinstance(item, Mapping) else None
        with at(key if isinstance(key, str) and len(key) <= limits.KEY_LENGTH and is_key(key) else position):
            check(item, of_type)


def _kind_of(part: Mapping[str, Any], kinds: Sequence[types.StructType]) -> types.StructType:
    if not (name := kinds[0].tag_field):
        return kinds[0]
    by_tag = {str(each.tag): each for each in kinds}
    if not isinstance(tag := part.get(name), str):
        raise bad_game(_("This is needed, and is one of: %s.") % ", ".join(by_tag), name)
    if tag not in by_tag:
        raise _not_among(tag, by_tag).at(name)
    return by_tag[tag]


def _check_part(part: Mapping[str, Any], declared: types.StructType) -> None:
    fields = {each.name: each for each in declared.fields}
    for name, value in part.items():
        if name in fields:
            with at(name):
                check(value, fields[name].type)
        elif not declared.tag_field or name != declared.tag_field:
            raise _not_among(name, fields).at(printable(name) or "?")
    for name, field in fields.items():
        if field.required and name not in part:
            raise bad_game(_("This is needed, but is missing."), name)


def _not_among(typed: object, known: Collection[str]) -> Invalid:
    shown = printable(typed)
    sentence = _("“%(typed)s” is not one of: %(choices)s.") % {"typed": shown, "choices": ", ".join(known)}
    likely = difflib.get_close_matches(shown.lower(), known, n=1)
    hints = [_("Did you mean “%s”?") % each for each in likely]
    return bad_game(" ".join([sentence, *hints]))
