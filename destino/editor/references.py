"""What an attribute that names another part can name, with the labels that people know those by."""

from collections.abc import Callable, Iterable

from destino.editor.bases import base_under, built_in_fields, name_of
from destino.editor.places import Placed
from rules.definitions import fields as kinds
from rules.definitions.checked import ONLY_SHEET
from rules.definitions.effect_checks import NUMBERS, OTHER_VALUES
from rules.definitions.effects import Adjust, FollowUp, Hurt, Set, Step
from rules.definitions.game import Array, Budget, BuiltIn, Game, OnCreation, Range, Reset
from rules.definitions.parts import Named
from rules.definitions.roll_names import PAID_WITH, PICKED_FROM
from rules.definitions.rolls import Option, Pick, Roll
from rules.refusals import Words

Offered = dict[str, Words]


def fields_of(game: Game, *of_kinds: type) -> list[kinds.Field]:
    return [field for each in game.sections for field in each.fields if isinstance(field, of_kinds or object)]


def known_fields(game: Game, *of_kinds: type) -> list[kinds.Field]:
    """With those of the game that it overlays, which come last."""
    built_in = (each for each in built_in_fields(game) if isinstance(each, of_kinds or object))
    return [*fields_of(game, *of_kinds), *built_in]


def named(parts: Iterable[Named]) -> Offered:
    return {each.key: each.name for each in parts}


def _fields(*of_kinds: type) -> Callable[[Placed], Offered]:
    return lambda at: named(known_fields(at.game, *of_kinds))


def _inside(attribute: str) -> Callable[[Placed], Offered]:
    return lambda at: {
        each.key: f"{field.name} › {each.name}"
        for field in known_fields(at.game)
        for each in getattr(field, attribute, ())
    }


def _changeable(*of_kinds: type) -> Callable[[Placed], Offered]:
    """Fields and traits, and within a roll whatever its inputs pick."""

    def offered(at: Placed) -> Offered:
        found = _fields(*of_kinds)(at) | _inside("traits")(at)
        for pick in getattr(at.within(Roll), "inputs", ()):
            if isinstance(pick, Pick):
                lists = (each for each in known_fields(at.game, kinds.List) if each.key in pick.among)
                columns = (column for each in lists for column in getattr(each, "columns", ()))
                found[pick.key] = pick.name
                found |= {f"{pick.key}.{each.key}": f"{pick.name} › {each.name}" for each in columns}
        return found

    return offered


def _sheets(at: Placed) -> Offered:
    return named(at.game.sheets or [ONLY_SHEET])


def _choices(at: Placed) -> Offered:
    among = (each for each in known_fields(at.game, kinds.Ratings) if each.key == at.part.among)
    return named(getattr(next(among, None), "traits", at.part.choices))


def _built_in_sections(at: Placed) -> Offered:
    return {key: name_of(at.game, "section", key) for key in base_under(at.game).keys("section")}


def _rolled_as(at: Placed) -> Offered:
    """A file that names none means the first."""
    first, *others = rolled = base_under(at.game).rolled
    keys = [first if at.part.rolled_as == first else "", *others]
    return {key: name_of(at.game, "field", each) for key, each in zip(keys, rolled, strict=True)}


REFERENCES: dict[tuple[type, str], Callable[[Placed], Offered]] = {
    (kinds.Section, "sheets"): _sheets,
    (kinds.Section, "into"): _built_in_sections,
    (BuiltIn, "sheets"): _sheets,
    (kinds.Ratings, "rolled_as"): _rolled_as,
    (kinds.Choice, "among"): _fields(kinds.Ratings),
    (kinds.Choice, "start"): _choices,
    (Roll, "sheets"): _sheets,
    (Pick, "among"): _fields(*PICKED_FROM),
    (Roll, "pay"): _fields(*PAID_WITH),
    (Option, "pay"): _fields(*PAID_WITH),
    (Option, "dice"): lambda at: named(at.within(Roll).dice),
    (Adjust, "field"): _changeable(*NUMBERS),
    (Adjust, "mark"): _inside("marks"),
    (Set, "field"): _changeable(*NUMBERS, *OTHER_VALUES),
    (Hurt, "harm"): lambda at: named(at.game.harm),
    (FollowUp, "roll"): lambda at: named([*at.game.rolls, *at.game.harm]),
    (Step, "field"): _changeable(*NUMBERS),
    (Step, "mark"): _inside("marks"),
    (OnCreation, "sheets"): _sheets,
    (OnCreation, "field"): _fields(),
    (Budget, "field"): _fields(*PICKED_FROM),
    (Array, "field"): _fields(kinds.Ratings),
    (Range, "field"): _fields(*PICKED_FROM),
    (Range, "column"): _inside("columns"),
    (Reset, "field"): _changeable(*NUMBERS, *OTHER_VALUES, kinds.Slots),
}


def reference(kind: type, attribute: str) -> Callable[[Placed], Offered] | None:
    return next(
        (REFERENCES[each, attribute] for each in kind.__mro__ if (each, attribute) in REFERENCES), None
    )
