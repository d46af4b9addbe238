"""Which skills attack, and what each defends against. It decides what is offered, and forbids nothing."""

from django.utils.translation import gettext_lazy as _
from django.utils.translation import pgettext_lazy

from rules.refusals import Words
from rules.system import Values
from rules.systems.fate.editions import Edition
from rules.systems.fate.stress import ONLY_TRACK
from rules.systems.fate.traits import TRACKS, TRAITS
from rules.tick_tables import Ticks, TickTable

KEY = "skill_roles"
ATTACKS, DEFENDS = "attacks", "defends"
# A kind of attack is the name of the track that it is aimed at, or else physical harm from afar.
PHYSICAL, RANGED, MENTAL = "physical", "ranged", "mental"
LABELS = {
    PHYSICAL: pgettext_lazy("kind of attack", "Melee"),
    RANGED: pgettext_lazy("kind of attack", "Ranged"),
    MENTAL: pgettext_lazy("kind of attack", "Mental"),
}
USUAL: Ticks = {
    "athletics": {ATTACKS: [], DEFENDS: [PHYSICAL, RANGED]},
    "fight": {ATTACKS: [PHYSICAL], DEFENDS: [PHYSICAL]},
    "provoke": {ATTACKS: [MENTAL], DEFENDS: []},
    "shoot": {ATTACKS: [RANGED], DEFENDS: []},
    "will": {ATTACKS: [], DEFENDS: [MENTAL]},
}


def kinds_of(harm: str) -> list[str]:
    return [PHYSICAL, RANGED] if harm == PHYSICAL else [harm]


def kinds(game: Edition, options: Values) -> dict[str, Words]:
    tracks = options.get("tracks", game.tracks) or [ONLY_TRACK]
    return {kind: LABELS.get(kind) or TRACKS.label(kind) for harm in tracks for kind in kinds_of(harm)}


def option(game: Edition, options: Values) -> TickTable:
    ticked = {kind for row in options.get(KEY, {}).values() for group in row.values() for kind in group}
    return TickTable(
        KEY,
        _("What attacks, and what defends"),
        hint=_(
            "These get the buttons. Any other can still be picked, and with no ticks the best are offered."
        ),
        default=USUAL,
        traits_of="skills",
        vocabulary=TRAITS,
        rows=options.get("skill_list") or game.skills,
        groups={ATTACKS: pgettext_lazy("what a skill does", "Attacks"), DEFENDS: _("Defends against")},
        columns=kinds(game, options),
        unshown=sorted({*LABELS, *ticked}),
    )


def changed(options: Values) -> Ticks | None:
    """The campaign's table, if it is not the book's."""
    return None if options[KEY] == USUAL else options[KEY]


def attacking(roles: Ticks, harm: str) -> list[str]:
    return sorted(skill for skill, row in roles.items() if set(kinds_of(harm)) & set(row.get(ATTACKS, ())))


def kinds_made_with(roles: Ticks, skill: str, harm: str) -> list[str]:
    """Those that such an attack may be. Of a skill that is not known, it may be any."""
    possible = kinds_of(harm)
    own = [kind for kind in possible if not skill or kind in roles.get(skill, {}).get(ATTACKS, ())]
    return own or possible[:1]


def defending(roles: Ticks, skill: str, harm: str) -> list[str]:
    """Those that are sure to answer such an attack."""
    possible = set(kinds_made_with(roles, skill, harm))
    return sorted(each for each, row in roles.items() if possible <= set(row.get(DEFENDS, ())))
