from django.utils.text import format_lazy
from django.utils.translation import gettext_lazy as _

from rules.inputs import Flag, Input, Number
from rules.play.picks import REAL_DICE
from rules.systems.werewolf.forms import CHANGED, MODIFIERS
from rules.systems.werewolf.traits import ATTRIBUTES, FORMS

OPTIONS: tuple[Input, ...] = (
    Flag("over_difficulty", _("A die must be over the difficulty, not equal to it")),
    Flag("tens_count_twice", _("A 10 is two successes"), default=True),
    Flag("ones_cancel_tens", _("A 1 cancels a whole 10"), default=True),
    Flag("botch_needs_no_success", _("A roll is a botch only if no die succeeded")),
    Flag("margin_adds_damage", _("Each success after the first adds a damage die")),
    Flag("ones_spare_damage", _("A 1 cancels nothing on damage and soak")),
    Flag("soak_aggravated", _("Aggravated damage can be soaked")),
    Flag("auto_soak", _("Soak rolls itself")),
    Flag("pain_everywhere", _("Pain also takes dice from damage and soak")),
    Flag("excess_upgrades", _("On a full track, more bashing turns bashing wounds lethal")),
    Flag("printed_shifting", _("Leaving Glabro or Hispo has difficulty 7")),
    Flag("temporary_gnosis", _("Crossing the Gauntlet rolls temporary Gnosis")),
    Flag(
        "printed_spending",
        _("Points have their printed uses"),
        hint=_("1 Willpower buys a sure success on a test. 1 Rage changes form with no roll."),
    ),
    REAL_DICE,
    *(
        Number(
            f"{form}_{key}",
            format_lazy("{} · {}", FORMS[form], ATTRIBUTES[key]),
            low=-5,
            high=10,
            default=by,
            folded=True,
        )
        for form, modifiers in MODIFIERS.items()
        for key, by in zip(CHANGED, modifiers, strict=True)
    ),
)
