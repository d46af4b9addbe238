"""The line under a part's name, which says what it holds or does."""

from django.utils.translation import gettext as _

from destino.editor.deeds import what_it_does
from destino.editor.forms import PartForm
from destino.editor.offers import offer_of
from rules.definitions import effects, rolls
from rules.definitions import fields as kinds
from rules.definitions.game import Turns
from rules.refusals import Words

SAID_ELSEWHERE = ("label", "key", "name", "title", "on_card", "seen_by")


def summary_of(form: PartForm) -> str:
    return " · ".join(str(each) for each in _facts(form) if each)


def _facts(form: PartForm) -> list[Words]:
    match part := form.placed.part:
        case kinds.Entry():
            return _of_field(form)
        case kinds.Section() | kinds.SheetType() | Turns():
            return [*_briefs(form, "shared"), *_values(form, "sheets", "used_for", "order", "initiative")]
        case effects.Conditional():
            return [what_it_does(form.placed)]
        case effects.Harm():
            steps = (PartForm(each).controls[0].shown for each in form.placed.holders["steps"].placed)
            return [" → ".join(steps), *_briefs(form, "armour")]
        case rolls.Roll():
            outcomes = " / ".join(str(each.name) for each in part.outcomes)
            return [" + ".join(map(_thrown, part.dice)), outcomes, *_briefs(form, "hint")]
    return _within_roll(form) or _all_that_is_set(form)


def _of_field(form: PartForm) -> list[Words]:
    kind = offer_of(form.placed.part).label
    match part := form.placed.part:
        case kinds.Derived():
            return _formula(form)
        case kinds.Ratings():
            return [*_briefs(form, "traits"), _range(part)]
        case kinds.Number():
            return [
                kind,
                _range(part) if _briefs(form, "low", "high") else "",
                *_briefs(form, "start", "hint"),
            ]
        case kinds.List():
            return [kind, ", ".join(str(each.name) for each in part.columns)]
    return [kind, *_all_that_is_set(form)]


def _within_roll(form: PartForm) -> list[Words]:
    match part := form.placed.part:
        case rolls.Group():
            changes = _briefs(form, "keep_highest", "keep_lowest", "reroll", "explode")
            return [_thrown(part), *(() if isinstance(part.count, int) else _briefs(form, "count")), *changes]
        case rolls.Reading():
            return _formula(form)
        case rolls.Outcome():
            holder = form.placed.holder
            is_the_rest = holder and holder.attribute.name == "outcomes" and form.placed.index
            test = _briefs(form, "when") or [_("Otherwise") if is_the_rest else _("Always")]
            return [*test, *_deeds(form), *_briefs(form, "text")]
        case rolls.Option():
            price = _("costs %(cost)s %(pay)s") % {each.name: each.shown for each in form.controls}
            again = [_("rolls again")] if part.reroll is True else _briefs(form, "reroll")
            does = [*again, *_deeds(form), *_briefs(form, "when")]
            return [*_values(form, "timing"), price if part.pay else "", *does]
    return []


def _all_that_is_set(form: PartForm) -> list[Words]:
    said = (*SAID_ELSEWHERE, *(() if offer_of(form.placed.part).label else ["field"]))
    return [
        each.brief
        for each in form.controls
        if each.name not in said and (each.is_set or each.attribute.is_required or each.name == "boxes")
    ]


def _formula(form: PartForm) -> list[Words]:
    return [f"= {each.shown}" for each in form.controls if each.name == "formula"]


def _range(field: kinds.Ratings | kinds.Number) -> str:
    return _("from %(low)d to %(high)d") % {"low": field.low, "high": field.high}


def _deeds(form: PartForm) -> list[Words]:
    return [what_it_does(each) for each in form.placed.holders["effects"].placed]


def _values(form: PartForm, *names: str) -> list[Words]:
    return [each.shown for each in form.controls if each.name in names and each.value]


def _briefs(form: PartForm, *names: str) -> list[Words]:
    return [each.brief for each in form.controls if each.name in names and each.is_set]


def _thrown(group: rolls.Group) -> str:
    """Less what a formula decides, which its own form shows."""
    count = group.count if isinstance(group.count, int) else "N"
    return f"{count}d{group.sides if isinstance(group.sides, int) or group.sides == rolls.FUDGE else 'X'}"
