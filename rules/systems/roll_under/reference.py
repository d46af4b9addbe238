from django.utils.translation import gettext as _

from rules.reference import Topic
from rules.system import Values
from rules.systems.roll_under.target import EVEN, USUAL_PASSIVE


def topics(options: Values) -> list[Topic]:
    return [Topic(_("Rolling"), _rolling(options)), Topic(_("Conflicts"), _conflicts(options))]


def _rolling(options: Values) -> list[str]:
    return [
        _("Only the active side rolls. The target is your value, less the passive value, plus %d.") % EVEN,
        _("Roll under the target on a d10.")
        if options["strictly_under"]
        else _("Roll the target or less on a d10."),
        _("A 10 always fails. A 1 succeeds, unless the GM rules the test impossible."),
        _("A skill's value is its base attribute plus its rank."),
        _("Outside combat, a defender meets a skill with twice their attribute, or that skill if better."),
        _("Against nobody, the passive value is usually %d.") % USUAL_PASSIVE,
    ]


def _conflicts(options: Values) -> list[str]:
    return [
        _("An attack tests a combat skill against the defender's Dexterity + best combat skill rank."),
        _("The GM names the damage. In melee, add a quarter of your Strength, rounded down."),
        _("At range, add a quarter of your Dexterity to the damage.")
        if options["dexterity_bonus"] == "damage"
        else _("At range, add a quarter of your Dexterity to the attack."),
        _("Hit points are Strength plus Constitution. At 0 you are down, and the GM says what that means."),
    ]
