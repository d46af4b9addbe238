"""What a Boost, an Advantage or a Disadvantage counts on."""

from django.utils.translation import gettext_lazy as _

from rules.inputs import Choice
from rules.system import Values
from rules.systems.squad.traits import ROLLS, attributes


def scope_input(options: Values) -> Choice:
    expertises = {name: name for name in options["expertises"]}
    choices = {"": _("Any roll"), **ROLLS, **attributes(options), **expertises}
    return Choice("scope", _("Counts on"), choices=choices)


def scope_name(options: Values, scope: str) -> str:
    """One that has left the GM's lists keeps its name."""
    return scope_input(options).show(scope) or scope
