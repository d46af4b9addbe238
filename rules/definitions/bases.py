"""What a definition knows of the built-in game that it overlays, and the checks that follow from that."""

from collections.abc import Collection, Mapping, Sequence
from dataclasses import dataclass, field

from django.utils.translation import gettext as _

from rules.definitions import fields as kinds
from rules.definitions import limits
from rules.definitions.checks import all_of, at, bad_game, left_alone, numbered, one_of
from rules.definitions.game import BLANK, BuiltIn, Game, Turns
from rules.refusals import Words


@dataclass(frozen=True)
class Base:
    """With nothing given, the blank game."""

    key: str = BLANK
    name: Words = ""
    # The labels of its sections, fields, traits and moves, by the `part` of a `BuiltIn` and then by key.
    parts: Mapping[str, Mapping[str, Words]] = field(default_factory=dict)
    fields: Sequence[kinds.Field] = ()  # those that formulas can read
    fixed: Collection[str] = ()  # the fields that cannot be hidden
    personal_fields: Collection[str] = ()  # those of them that can be, on a shared type of sheet
    sections: Mapping[str, Collection[str]] = field(default_factory=dict)  # the fields of each
    rolled: Sequence[str] = ()  # the fields that added ratings can be rolled as
    has_aspects: bool = False
    has_invokes: bool = False  # that an added roll can pay for
    clicks: Mapping[str, tuple[str, str]] = field(default_factory=dict)  # each rolled field's move and input

    def keys(self, part: str) -> Collection[str]:
        return self.parts.get(part, {}).keys()

    def can_hide(self, part: str, key: str, *, shared: bool = False) -> bool:
        fields = {"section": self.sections.get(key, ()), "field": [key]}.get(part, ())
        fixed = set(self.fixed).difference(self.personal_fields if shared else ())
        return part != "trait" and fixed.isdisjoint(fields)


def are_shared(game: Game, sheet_types: Collection[str]) -> bool:
    """With none named, every type of the game."""
    named = [each for each in game.sheets if not sheet_types or each.key in sheet_types]
    return bool(named) and all(each.shared for each in named)


def check_base(game: Game, base: Base) -> None:
    if game.base != base.key:
        names = {"theirs": game.base, "game": base.name, "ours": base.key}
        raise bad_game(_other_base(game, base) % names, "base")
    if base.key == BLANK:
        left_alone(game, built_in=())
    else:
        left_alone(game, turns=Turns())


def check_built_in(game: Game, base: Base, sheet_types: Collection[str]) -> None:
    for section in game.sections:
        if section.into:
            one_of(f"sections.{section.key}.into", section.into, base.keys("section"))
    for position, change in numbered(game.built_in):
        with at("built_in", position):
            _check_change(change, base, shared=are_shared(game, change.sheets))
            all_of("sheets", change.sheets, sheet_types)


def check_added(entry: kinds.Field, base: Base) -> None:
    if not base.has_aspects and getattr(entry, "aspect", False):
        raise bad_game(_("This game has no aspects."), "aspect")
    if base.key == BLANK or isinstance(entry, kinds.Clock):
        left_alone(entry, hits="aimed", rolled_as="")
    if isinstance(entry, kinds.Ratings) and entry.rolled_as:
        one_of("rolled_as", entry.rolled_as, base.rolled)


def _other_base(game: Game, base: Base) -> str:
    if base.key == BLANK:
        return _(
            "This file is an overlay for “%(theirs)s”, and this campaign plays a game of its own. "
            "Upload it to a campaign of that game."
        )
    if game.base == BLANK:
        return _(
            "This file is a whole game, and this campaign plays %(game)s. Upload it to a campaign of "
            "“Your own game”, or make it an overlay by setting its base to “%(ours)s”."
        )
    return _(
        "This file is an overlay for “%(theirs)s”, and this campaign plays %(game)s. "
        "To use it here, set its base to “%(ours)s”."
    )


def _check_change(change: BuiltIn, base: Base, *, shared: bool) -> None:
    if change.key not in (known := base.keys(change.part)):
        sentence = _(
            "This entry hides or renames “%(typed)s”, which %(game)s does not have. "
            "Delete the entry, or name one of: %(choices)s."
        )
        words = {"typed": change.key[: 2 * limits.KEY_LENGTH], "game": base.name, "choices": ", ".join(known)}
        raise bad_game(sentence % words, "key")
    if change.hidden and not base.can_hide(change.part, change.key, shared=shared):
        sentence = _("“%s” can be renamed but not hidden, since the game’s rules need it.")
        raise bad_game(sentence % base.parts[change.part][change.key], "hidden")
    if change.part == "trait" or (change.part == "move" and change.label):
        left_alone(change, sheets=())  # the log has one name for it
