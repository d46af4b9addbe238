from django.utils.translation import gettext as _

from rules.reference import Topic
from rules.system import Values
from rules.systems.werewolf.forms import CHANGED, MODIFIERS
from rules.systems.werewolf.health import HEALTH
from rules.systems.werewolf.traits import ATTRIBUTES, FORMS
from rules.vocabulary import signed


def topics(options: Values) -> list[Topic]:
    return [
        Topic(_("Rolling"), _rolling(options)),
        Topic(_("Conflicts"), _conflicts(options)),
        Topic(_("Health"), [*_healing(), " → ".join(map(str, HEALTH.levels))]),
        Topic(
            _("Forms and the Umbra"), _changing(), [(FORMS[form], _form(form, options)) for form in MODIFIERS]
        ),
    ]


def _rolling(options: Values) -> list[str]:
    return [
        _("Roll a d10 for each dot of an attribute and an ability, less the pain of your worst wound."),
        _("A die over the difficulty is a success.")
        if options["over_difficulty"]
        else _("A die at the difficulty or over it is a success."),
        *([_("A 10 counts as two.")] if options["tens_count_twice"] else []),
        _("Each 1 cancels a whole 10 if there is one, or else a success.")
        if options["ones_cancel_tens"]
        else _("Each 1 cancels a success."),
        _("Below zero is a botch, but only if no die succeeded.")
        if options["botch_needs_no_success"]
        else _("Below zero is a botch."),
        _("Successes say how well it went: one is clumsy, and five or six are flawless."),
        _("You propose a roll, and the GM allows or refuses it. You are seldom told the difficulty."),
    ]


def _conflicts(options: Values) -> list[str]:
    return [
        _("Attack with Dexterity + Brawl, and dodge with Dexterity + Dodge. The defender wins a tie."),
        _("A hit rolls damage: Strength + 1 for claws, which are aggravated."),
        *([_("Each success after the first adds a die of damage.")] if options["margin_adds_damage"] else []),
        _("Soak any damage with Stamina and active Gifts.")
        if options["soak_aggravated"]
        else _("Soak with Stamina and active Gifts, but never aggravated damage."),
    ]


def _healing() -> list[str]:
    return [
        _("One bashing wound heals each turn. A turn of concentration heals a lethal one."),
        _("An aggravated wound takes a day of rest."),
    ]


def _changing() -> list[str]:
    return [
        _("To change form, spend your turn and roll Stamina + Primal-Urge. One success is enough."),
        _("To cross the Gauntlet, roll Gnosis. Each failure adds 1 to the difficulty; a botch traps you."),
    ]


def _form(form: str, options: Values) -> str:
    changes = ((ATTRIBUTES[key], options[f"{form}_{key}"]) for key in CHANGED)
    return ", ".join(f"{name} {signed(by)}" for name, by in changes if by)
