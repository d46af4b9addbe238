from django.utils.translation import gettext as _

from rules.play import Moment
from rules.reference import Topic, ladder_topic
from rules.system import Values
from rules.systems.fate import conditions, full_defence, scale, targets, weapons
from rules.systems.fate.editions import Edition
from rules.systems.fate.traits import LADDER


def topics(game: Edition, options: Values) -> list[Topic]:
    return [
        Topic(_("Rolling"), _rolling()),
        Topic(_("Fate points"), _points()),
        Topic(_("Conflicts"), _conflicts(game, options)),
        ladder_topic(LADDER, game.bottom),
    ]


def _rolling() -> list[str]:
    return [
        _("Roll four Fate dice and add your rating. Beat the opposition to succeed; by 3, it is with style."),
        _("Overcome gets you past an obstacle. A tie has a minor cost, and style adds a boost."),
        _("Creating an advantage gives an aspect with a free invoke, or two with style. A tie, a boost."),
        _("An attack hits for its margin. A tie gives a boost. With style, a shift can buy one."),
        _("A defence that wins by 3 earns a boost."),
    ]


def _points() -> list[str]:
    return [
        _("Invoke an aspect that fits for +2 or a reroll. It costs a point, paid once a roll for each."),
        _("Free invokes stack, and can be passed to an ally. A boost is good for just one."),
        _("A compel turns an aspect against you. Accept it and gain a point, or refuse and pay one."),
        _("A point also buys a small detail of the story, if the GM agrees."),
        _("A session starts with your refresh or the points that you have left, whichever is more."),
    ]


def _conflicts(game: Edition, options: Values) -> list[str]:
    return [
        *([_("When your turn is over, you pick who goes next.")] if options["elective"] else []),
        *weapons.in_brief(options),
        *scale.in_brief(options),
        *full_defence.in_brief(options),
        *targets.in_brief(options),
        _("A hit takes one stress box, which absorbs its own number.")
        if game.one_box
        else _("A hit takes any number of stress boxes, which absorb 1 each."),
        *(conditions.in_brief(options) or _consequences(options)),
        _("If you cannot absorb it all, you are taken out, and the attacker says what becomes of you."),
        _("Concede before the dice are rolled, for a point and one more for each condition just marked.")
        if conditions.are_on(options)
        else _(
            "Concede before the dice are rolled, for a point and one more for each consequence just taken."
        ),
        _("Stress clears when the conflict ends.")
        if game.stress_clears == Moment.CONFLICT
        else _("Stress clears when the scene ends."),
        *(conditions.recovery_in_brief(options) or [_recovery(game)]),
    ]


def _consequences(options: Values) -> list[str]:
    return [
        _("A mild consequence absorbs 2, a moderate one 4 and a severe one 6. Each gives a free invoke."),
        *([_("An extreme one absorbs 8, and replaces one of your aspects.")] if options["extreme"] else []),
    ]


def _recovery(game: Edition) -> str:
    if game.needs_treatment:
        return _("A consequence starts to heal once it is treated, against 2, 4 or 6.")
    return _("Consequences heal with time, and need no treatment.")
