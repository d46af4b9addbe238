"""The Werewolf sheet."""

from collections.abc import Sequence
from dataclasses import replace
from typing import Any

from django.utils.translation import gettext_lazy as _

from rules.inputs import Choice, Flag, Number, Text
from rules.sheets import Dots, FixedDots, List, Printout, Reserve, Section, Sight, State
from rules.system import Values
from rules.systems.werewolf import traits
from rules.systems.werewolf.forms import in_form
from rules.systems.werewolf.health import HEALTH
from rules.systems.werewolf.signature import MARKS, signature
from rules.vocabulary import Vocabulary


def _dots(groups: Sequence[traits.Group], vocabulary: Vocabulary = traits.TRAITS) -> dict[str, Any]:
    return {
        "groups": [(label, list(members)) for label, members in groups],
        "offered": [key for _label, members in groups for key in members],
        "vocabulary": vocabulary,
        "rank_name": str,
        "move": "test",
    }


SEEN = {"sight": Sight.FACE, "on_card": True, "in_play": True}
FORM = State.of(Choice("form", _("Form"), choices=traits.FORMS, default="homid"), **SEEN)
PLACE = State.of(
    Choice("place", _("Side of the Gauntlet"), choices=traits.PLACES, default="tellurian"),
    set_by=Sight.GM,
    **SEEN,
)
FAILED_CROSSINGS = State.of(
    Number("failed_crossings", _("Failed crossings here"), low=0, high=10, default=0), set_by=Sight.GM
)

ATTRIBUTES = FixedDots(
    "attributes",
    _("Attributes"),
    trait_label=_("Attribute"),
    start=1,
    low=1,
    high=5,
    move_input="attribute",
    **_dots(traits.ATTRIBUTE_GROUPS),
)
ABILITIES = Dots(
    "abilities",
    _("Abilities"),
    trait_label=_("Ability"),
    low=0,
    high=5,
    on_card=True,
    is_lent=True,
    other_traits=Vocabulary(traits.ATTRIBUTES | traits.RESERVES),
    **_dots(traits.ABILITY_GROUPS, traits.ABILITIES),
)
PERMANENT = FixedDots(
    "permanent",
    _("Permanent points"),
    trait_label=_("Permanent points"),
    start=0,
    low=0,
    high=MARKS,
    move_input="attribute",
    **_dots([("", traits.RESERVES)]),
)
GIFTS = List(
    "gifts",
    _("Gifts"),
    add_label=_("New Gift"),
    on_card=True,
    columns=(
        Text("name", _("Gift"), limit=100, required=True),
        Number("soak", _("Soak dice"), low=0, high=10, default=0),
        Flag("active", _("Active")),
    ),
)


def sections(stored: Values, options: Values, *, npc: bool) -> list[Section]:
    permanent = PERMANENT.load(stored.get("permanent"))
    reserves = [Reserve(key, label, maximum=permanent[key]) for key, label in traits.RESERVES.items()]
    temporary = {each.key: each.load(stored.get(each.key)) for each in reserves}
    effective = in_form(ATTRIBUTES.load(stored.get("attributes")), FORM.load(stored.get("form")), options)
    regenerates = State.of(Flag("regenerates", _("Regenerates, as a werewolf"), default=not npc))
    text = signature(permanent, temporary, HEALTH.load(stored.get("health")))
    shown = [replace(each, on_card=bool(each.maximum)) for each in reserves]
    return [
        Section(
            "condition",
            _("Condition"),
            [HEALTH, *shown, FORM, PLACE, FAILED_CROSSINGS, regenerates],
            aside=True,
        ),
        Section("attributes", _("Attributes"), [replace(ATTRIBUTES, effective=effective)]),
        Section("permanent", _("Permanent points"), [PERMANENT]),
        Section("abilities", _("Abilities"), [ABILITIES]),
        Section("gifts", _("Gifts"), [GIFTS]),
        Section("signature", _("Signature"), [Printout("signature", _("Signature"), value=text)], aside=True),
    ]
