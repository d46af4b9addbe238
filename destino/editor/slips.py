"""What a file may say, but that someone who types it into a form has surely not meant."""

import ast
from collections.abc import Iterator

from django.utils.translation import gettext as _

from destino.editor.bases import built_in_fields
from destino.editor.places import Placed
from rules.definitions import fields as kinds
from rules.definitions.game import Game
from rules.formulas.syntax import parse
from rules.refusals import Invalid
from rules.vocabulary import fold


def check_names(before: Game, edited: Placed) -> None:
    """No new rating is called as one of the game's own: cards and rolls would show both alike."""
    if not (edited.holder and edited.holder.attribute.name == "fields"):
        return
    ratings = (each for each in built_in_fields(edited.game) if isinstance(each, kinds.Ratings))
    taken = {fold(str(trait.name)): each.name for each in ratings for trait in each.traits}
    had = {name for section in before.sections for each in section.fields for name in _ratings_in(each)}
    for name in _ratings_in(edited.part):
        if fold(name) in taken and name not in had:
            sentence = _("The game already has “%(name)s”, under “%(field)s”. Choose another name.")
            control = "traits" if isinstance(edited.part, kinds.Ratings) else "label"
            raise Invalid(sentence % {"name": name, "field": taken[fold(name)]}, field=control)


def _ratings_in(field: kinds.Field) -> Iterator[str]:
    if isinstance(field, kinds.Ratings):
        yield from (str(each.name) for each in field.traits)
    elif isinstance(field, kinds.Number) and field.rolled:
        yield str(field.name)


def check_divisions(formula: str) -> None:
    try:
        nodes = ast.walk(parse(formula))
    except Invalid:
        return  # the game's own checks say what is wrong, and where
    divisors = (each.right for each in nodes if isinstance(each, ast.BinOp) and isinstance(each.op, ast.Div))
    if any(isinstance(each, ast.Constant) and each.value == 0 for each in divisors):
        raise Invalid(_("This divides by 0."))
