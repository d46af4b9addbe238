from django.utils.translation import gettext as _

from rules.reference import Topic
from rules.refusals import Words
from rules.system import Values
from rules.systems.squad.outcomes import OUTCOMES


def topics(options: Values) -> list[Topic]:
    margins: list[tuple[Words, str]] = [
        (OUTCOMES["stylish_success"], "≥ +3"),
        (_("Success"), "+1, +2"),
        (OUTCOMES["tie"], "0"),
        (_("Failure"), "−1, −2"),
        (OUTCOMES["stylish_failure"], "≤ −3"),
    ]
    return [
        Topic(_("Rolling"), _rolling(), margins),
        Topic(_("Rounds"), _rounds(options)),
        Topic(_("Consequences"), _harm(options)),
    ]


def _rolling() -> list[str]:
    return [
        _("Roll 4D3−8, and add one attribute and at most one expertise. The margin gives the outcome."),
        _("Before you confirm, burn a Boost or invoke an aspect for +2, or impose one on a foe for −2."),
        _("A tie gives a Boost for your next roll of that kind."),
    ]


def _rounds(options: Values) -> list[str]:
    return [
        _("Everyone has one Action a round: Attack, Support or Check. A leader adds a Bonus Action."),
        _("Dodge and Block are free. Parries a round: %d.") % options["parries"],
        _("A squad rolls in one batch, and its player shares out the results before confirming.")
        if options["substitution"]
        else _("A squad rolls in one batch, and each member keeps their own result."),
    ]


def _harm(options: Values) -> list[str]:
    slots = ", ".join(str(size * options["scale"]) for size in (2, 3, 4, 5))
    return [
        _("An Attack's margin is stress. Mark it on the tracker, or trade it for a consequence."),
        _("From light to extreme, consequences absorb %s. They go only between Episodes.") % slots,
        _("If a tracker overflows, the GM says whether the character is out."),
    ]
