"""No inventory: one aspect for gear, three numbers, and two aspects that nobody writes down."""

from django.utils.translation import gettext_lazy as _
from django.utils.translation import pgettext_lazy

from rules.inputs import Flag, Number, Text
from rules.sheets import Derived, Section, Sight, Slot, Slots, TextField
from rules.system import Values
from rules.systems.fatebr.terms import AMMUNITION, TERMS, WEIGHT

NAME = Text("name", pgettext_lazy("of a thing", "Name"), limit=60)

GEAR = TextField("gear", _("Gear"), hint=_("One aspect for all that you carry."), is_aspect=True)

ARMS = Slots(
    "arms",
    _("Arms"),
    slots=[
        Slot(
            "weapon",
            _("Weapon"),
            [
                NAME,
                Number("bonus", _("Stress"), low=0, high=20, default=0),
                Flag("ranged", _("Ranged, and loaded")),
            ],
            _(
                "Fists 0 · club, knife 1 · sword, spear, axe, bow, musket, pistol 2 · "
                "great axe, submachine gun, shotgun 3 · assault rifle 4 · sniper rifle 5"
            ),
        ),
        Slot(
            "armour",
            _("Armour"),
            [NAME, Number("bonus", _("Absorbs"), low=0, high=20, default=0)],
            _("Leather, basic vest 1 · mail, Kevlar 2 · plate, assault vest 3"),
        ),
        Slot(
            "shield",
            _("Shield"),
            [NAME, Number("bonus", _("Defence"), low=0, high=20, default=0)],
            _("Common 1 · large or police 2"),
        ),
    ],
)


def equipment(stored: Values) -> Section:
    loaded = ARMS.load(stored.get("arms"))["weapon"]["ranged"]
    always = Derived(
        "implicit_aspects",
        _("Implicit aspects"),
        hint=_("They can be invoked and compelled like any other."),
        value={term: TERMS[term] for term in ([WEIGHT, AMMUNITION] if loaded else [WEIGHT])},
        sight=Sight.FACE,
        is_aspect=True,
    )
    return Section("equipment", _("Equipment"), [GEAR, ARMS, always], aside=True)
