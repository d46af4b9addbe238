"""An overlay's tracks as kinds of harm. An attack names one by its key."""

from rules.play import Actor, Table
from rules.play.hits import AIMED, added_tracks, harms_in_use, track_name
from rules.refusals import Words
from rules.sheets import Sight
from rules.systems.fate.means import Means
from rules.systems.fate.stress import ONLY_TRACK, harm_label, harms, track_key


def _on(actor: Actor, sight: Sight) -> dict[str, Words]:
    return {key: each.label for key, each in added_tracks(actor.sheet, sight).items() if each.hits == AIMED}


def own_tracks(table: Table) -> dict[str, Words]:
    """The game's own that can be attacked."""
    return harms_in_use(table, {harm: harm_label(harm) for harm in harms(table.options)}, track_key)


def tracks(table: Table, attacker: Actor) -> dict[str, Words]:
    """Those that the reader knows of, from the sheets of either side."""
    sides = [attacker, *table.opponents(attacker)]
    known = {key: label for each in sides for key, label in _on(each, each.sight).items()}
    return {key: label for key, label in known.items() if key not in harms(table.options)}


def _is_added(table: Table, harm: str) -> bool:
    return harm not in harms(table.options) and any(
        harm in _on(each, Sight.GM) for each in table.actors.values()
    )


def label(table: Table, harm: str) -> str:
    """A track that is kept from the reader is just stress to them."""
    if not _is_added(table, harm):
        return harm_label(harm)
    known = (_on(each, max(each.sight, Sight.SHEET)).get(harm) for each in table.actors.values())
    return str(next(filter(None, known), harm_label(ONLY_TRACK)))


def harm_to(table: Table, victim: Actor, harm: str) -> str:
    """Whoever lacks the track that is aimed at takes the hit as the game's usual harm."""
    lacks_it = _is_added(table, harm) and harm not in _on(victim, Sight.GM)
    return next(iter(own_tracks(table))) if lacks_it else harm


def label_on(table: Table, victim: Actor, harm: str) -> str:
    """A ship has none of the game's stress, so a hit on it is named for the track that it does have."""
    means = Means(victim.sheet, harm, Sight.SHEET)
    stand_in = means.added[0].key if len(means.added) == 1 and not means.stress.key else ""
    return track_name(table, victim.key, stand_in) or label(table, harm)
