"""Changes to pieces, logged with what they replaced so that any of them can be undone."""

from copy import deepcopy
from functools import partial
from typing import Any, TypeVar

from django.db import IntegrityError, transaction
from django.utils.translation import gettext as _

from campaigns.log import KINDS, Data, Kind, Reading, Withdrawn, register
from campaigns.models import Event, Member, Piece
from campaigns.writing import record
from rules.refusals import Refused
from rules.revisions import difference, overlaid, reverted

P = TypeVar("P", bound=Piece)


def revise(member: Member, piece: Piece, kind: Kind, told: Data | None = None, **values: Any) -> None:
    """Save new values of some fields. For use inside an action. `told` is more for everyone who sees it."""
    old = {field: deepcopy(getattr(piece, field)) for field in values}
    before, after = difference(old, values)
    if not after:
        return
    was_secret, view = piece.is_secret, deepcopy(piece.public_view())
    for field, value in values.items():
        setattr(piece, field, value)
    piece.save()
    public = {
        "unseen": view == piece.public_view(),
        "vanished": piece.is_secret and not was_secret,
        "told": told or {},
    }
    record(member, kind, piece.key, public, {"before": before, "after": after})


def register_revision(
    key: str, model: type[Piece], template: str = "", *, in_log: bool = True, lenient: bool = False
) -> Kind:
    """With `lenient`, undo passes over what has changed since, instead of refusing."""
    reverse = partial(_reverse, model, lenient)
    return register(key, partial(_project, model), template, in_log=in_log, about=model, reverse=reverse)


def changed_since(what: object) -> Refused:
    sentence = _("“%s” has changed since. Undo the later change first, or edit it by hand.") % what
    return Refused(sentence, code="changed_since")


def pieces(model: type[P], reading: Reading) -> dict[str, P]:
    found = reading.at_hand(model)
    if missing := {each.subject for each in reading.events if KINDS[each.kind].about is model} - found.keys():
        for piece in model._default_manager.filter(campaign=reading.campaign, key__in=missing):
            piece.campaign = reading.campaign
            found[piece.key] = piece
    return found


def _project(model: type[Piece], event: Event, member: Member, reading: Reading) -> Data | None:
    piece: Piece = reading.load(pieces, model)[event.subject]
    secret = piece.is_secret or event.public["unseen"]
    told: Data = piece.named(member) | piece.tell(member, event.public["told"]) | {"secret": secret}
    if member.is_gm:
        return told | {"changed": list(event.secret["after"])}
    if not secret:
        return told
    return Withdrawn({piece._meta.model_name or "": {"id": piece.pk}}) if event.public["vanished"] else None


def _reverse(model: type[Piece], lenient: bool, member: Member, event: Event) -> None:
    piece = model._default_manager.get(campaign=member.campaign, key=event.subject)
    current = {field: getattr(piece, field) for field in event.secret["after"]}
    back = reverted(current, event.secret["before"], event.secret["after"])
    if back is None and lenient:
        return
    if back is None:
        raise changed_since(piece)
    for field, value in overlaid(current, back).items():
        setattr(piece, field, value)
    try:
        with transaction.atomic():
            piece.save()
    except IntegrityError as error:
        raise changed_since(piece) from error
