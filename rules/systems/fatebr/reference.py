from django.utils.translation import gettext as _

from rules.reference import Topic, ladder_topic
from rules.system import Values
from rules.systems.fatebr import ladder, rolling


def topics(options: Values) -> list[Topic]:
    return [
        Topic(_("Rolling"), _rolling(options)),
        Topic(_("Fate points"), _points(options)),
        Topic(_("Conflicts"), _conflicts(options)),
        Topic(_("Extras"), _extras()),
        ladder_topic(ladder.LADDER, ladder.BOTTOM),
    ]


def _rolling(options: Values) -> list[str]:
    return [
        _("Roll %s and add a skill. One that is not on your sheet counts as 0.")
        % rolling.DICE[options["dice"]],
        _("Your three highest skills are your focus: they say what you are known for."),
        _("Reach the difficulty and you succeed. Against someone else, the higher total wins."),
        _("A manoeuvre creates, discovers or removes an aspect. What you make or find has a free use."),
    ]


def _points(options: Values) -> list[str]:
    return [
        _("After a roll, a point buys +1. With an aspect that fits, it buys +2 or a binding reroll."),
        *([] if options["stack_aspects"] else [_("Each aspect counts once on a roll.")]),
        _("A point also buys a small detail of the story, if the GM agrees."),
        _("A compel turns an aspect against you. Accept it and gain the points, or refuse and pay as many."),
    ]


def _conflicts(options: Values) -> list[str]:
    return [
        _("Attacker and defender each roll a skill, and a shield adds to the defence."),
        _("A hit deals its margin in stress, plus the weapon and less the armour."),
        _("A tie is a hit.") if options["tie_hits"] else _("A tie is a miss."),
        _("A stress box absorbs 1. A mild consequence absorbs 1, a moderate one 2 and a severe one 4."),
        *([] if options["several_consequences"] else [_("One hit can become only one consequence.")]),
        _("If you cannot absorb it all, you are taken out, and the attacker says what becomes of you."),
        _("Until then you can concede, on terms that you offer. An opponent who refuses pays you a point."),
    ]


def _extras() -> list[str]:
    return [
        _("An extra has an effect, a scope, and perhaps a few uses a session. Five to borrow from:"),
        _("Last shot: +2 on the shot that uses up your ammunition."),
        _("One of them: +1 on social rolls with one group of people."),
        _("An ear for the forest: +2 to track or to notice things there."),
        _("Friends in need: your own people help you, up to three of them in a conflict."),
        _("Takes a beating: once a session, one more consequence of any level in a physical conflict."),
    ]
