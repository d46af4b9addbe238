"""What an effect does, in a few words."""

from django.utils.translation import gettext as _

from destino.editor.labels import in_words, label_for, labels_at
from destino.editor.places import Placed
from destino.editor.references import known_fields, named
from rules.definitions import effects
from rules.definitions import fields as kinds


def what_it_does(placed: Placed) -> str:
    effect, labels = placed.part, labels_at(placed)
    said = _deed(placed)
    if getattr(effect, "on", "") == "target":
        said = _("the target: %s") % said
    if effect.when is not True:
        said = _("%(deed)s if %(test)s") % {"deed": said, "test": in_words(str(effect.when), labels)}
    return said


def _deed(placed: Placed) -> str:
    game, labels = placed.game, labels_at(placed)

    def amount(formula: object) -> str:
        return in_words(str(formula), labels)

    def change(by: int | str) -> str:
        said = amount(by)
        return f"−{said[1:]}" if said.startswith(("-", "−")) else f"+{said}"

    match placed.part:
        case effects.Adjust(field=field, by=by):
            is_marked = field in named(known_fields(game, kinds.Track, kinds.Wounds))
            if is_marked and not str(by).startswith("-"):
                return _("marks %(amount)s %(field)s") % {"amount": amount(by), "field": labels[field]}
            return f"{label_for(field, labels)} {change(by)}"
        case effects.Set(field=field, to=to):
            return (
                f"{label_for(field, labels)} = {('✓' if to else '✗') if isinstance(to, bool) else amount(to)}"
            )
        case effects.Hurt(harm=harm, amount=dealt):
            return f"{named(game.harm).get(harm, harm)} ({amount(dealt)})"
        case effects.FollowUp(roll=roll):
            return _("rolls “%s”") % named([*game.rolls, *game.harm]).get(roll, roll)
        case effects.TickCounter(counter=counter, by=by):
            return f"{labels.get(counter, counter)} {change(by)}"
    return _("is taken out")
