"""Paying with a fate point or a free use of an aspect. Each game says whose pool a point comes from."""

from django.utils.translation import gettext_lazy as _

from rules.inputs import Flag
from rules.play import Aspect, Play, Table
from rules.play.effects import set_free_uses
from rules.refusals import Refused, Words
from rules.sheets import Sight
from rules.vocabulary import signed

POINTS = "fate_points"
FREE = Flag("free", _("Spend a free use where there is one"), default=True, folded=True)


def priced(table: Table, usual: Words, points: int, act: Words = "") -> str:
    """`usual`, unless an overlay has renamed fate points: no sentence could decline the new name."""
    if not (name := table.renamed_fields.get(POINTS)):
        return str(usual)
    return " · ".join(filter(None, [str(act), f"{name} {signed(points)}"]))


def too_few_points(table: Table, who: str) -> Refused:
    return Refused(_("%s has too few fate points for that.") % table.name(who), code="pool_too_low")


def as_logged(aspect: Aspect | None, who: str) -> Aspect:
    """Whoever reads a sheet reads what its points were for, so an aspect that is secret there is blank."""
    is_known = aspect and (
        aspect.public or (aspect.on == who and not aspect.placed and aspect.sight <= Sight.SHEET)
    )
    return aspect if aspect and is_known else Aspect("")


def spend_free_use(play: Play, aspect: Aspect, holder: str) -> None:
    left = list(aspect.free_uses)
    left.remove(holder)
    play.do(set_free_uses(aspect, left))


def refund_free_use(play: Play, aspect: Aspect, holder: str) -> None:
    now = play.table.aspect(aspect.ref)
    if now and (now.placed or now.text == aspect.text):  # a slot may hold another consequence by now
        play.do(set_free_uses(now, [*now.free_uses, holder]))
