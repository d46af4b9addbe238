"""Changes to pieces, logged with what they replaced so that any of them can be undone."""

from collections.abc import Callable, Collection, Mapping
from copy import deepcopy
from functools import cache, cached_property, partial
from typing import Any, TypeVar

from django.db import IntegrityError, transaction
from django.db.models import BigIntegerField, Q
from django.db.models.fields.json import KT
from django.db.models.functions import Cast
from django.utils.translation import gettext as _

from campaigns.kinds import KINDS, Data, Kind, Payload, register
from campaigns.log import Reading, Withdrawn
from campaigns.models import Event, Member, Piece
from campaigns.obstacles import InTheWay, standing_after
from campaigns.writing import record, writing_of
from core.prepared import among, prepared, save
from core.shapes import exactly
from rules.revisions import Revision, difference, overlaid, restored, reverted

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
    save(piece)
    public = {
        "unseen": view == piece.public_view(),
        "vanished": piece.is_secret and not was_secret,
        "told": told or {},
    }
    record(member, kind, piece.key, public, {"before": before, "after": after})


def register_revision(
    key: str,
    model: type[Piece],
    template: str = "",
    *,
    in_log: bool = True,
    lenient: bool = False,
    told: Mapping[str, Any] | None = None,
    **more: Any,
) -> Kind:
    """A kind for `revise`, with the usual payload, projection and undo unless `more` has its own.

    With `lenient`, undo passes over what has changed since, instead of refusing. `told` has the shapes of
    what `revise` may be given under that name.
    """
    usual: Data = {
        "payload": Payload(model, revised(told), is_revision=True),
        "project": partial(_project, model),
        "reverse": partial(_reverse, model, lenient),
    }
    return register(key, template=template, in_log=in_log, about=model, **usual | more)


def revised(told: Mapping[str, Any] | None = None) -> Any:
    """The shape of a revision's public part."""
    shapes = {"unseen": bool, "vanished": bool, "told": exactly(told or {}, total=False)}
    return exactly(shapes, optional={"ruled": bool})


def changed_since(what: object, by: Q | None = None) -> InTheWay:
    by = by or (Q(subject=what.key) if isinstance(what, Piece) else None)
    return InTheWay(_("“%s” has changed since.") % what, by)


class Revisions:
    """An event among the others that changed the same value. A value with no parts is the one part ""."""

    def __init__(self, event: Event, same_value: Q) -> None:
        self.event, self.own = event, _revision(event)
        self._same = same_value & Q(subject=event.subject, secret__has_keys=["before", "after"])

    @cached_property
    def later(self) -> list[Event]:
        """Those that stand, and changed something that this one did. Newest first."""
        found = standing_after(self.event).filter(self._same)
        return [each for each in found if _revision(each).touches(self.own)]

    @property
    def by_later(self) -> Q:
        return Q(number__in=[each.number for each in self.later])

    def to_restore(self) -> dict[str, Any]:
        return restored(self.own, self._earlier, map(_revision, self.later))

    def replaced(self) -> dict[str, Any]:
        """What it would restore if nothing had followed it."""
        return restored(self.own, self._earlier, ())

    @cached_property
    def _earlier(self) -> list[Revision]:
        log = Event.objects.filter(campaign=self.event.campaign_id)
        earlier = log.filter(self._same, number__lt=self.event.number, undoing=False).order_by("-number")
        # What had been undone by then was not in the values that this event replaced.
        return [_revision(each) for each in earlier.filter(Q(undone=False) | undone_after(self.event))]


def undone_after(event: Event) -> Q:
    """Events taken back later than this one happened: by an undo, or by a step of their own exchange."""
    since = Event.objects.filter(campaign=event.campaign_id, number__gt=event.number)
    by_undo = since.filter(public__has_key="group").values_list(Cast(KT("public__group"), BigIntegerField()))
    return Q(undone=True) & (Q(group__in=by_undo) | Q(group__in=since.values("group")))


def _revision(event: Event) -> Revision:
    before, after = event.secret["before"], event.secret["after"]
    if not (isinstance(before, dict) and isinstance(after, dict)):
        before, after = {"": before}, {"": after}
    return Revision(before, after, stands=not event.undone)


def pieces(model: type[P], reading: Reading) -> dict[str, P]:
    found = reading.at_hand(model)
    if missing := {each.subject for each in reading.events if KINDS[each.kind].about is model} - found.keys():
        for piece in _with_keys(model)(reading.campaign.pk, list(missing)):
            piece.campaign = reading.campaign
            found[piece.key] = piece
    return found


@cache
def _with_keys(model: type[Piece]) -> Callable[[int, list[str]], list[Any]]:
    rows = model._default_manager
    return prepared(lambda campaign_id, keys: rows.filter(campaign=campaign_id, key__in=among(keys, "text")))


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
    view = deepcopy(piece.public_view())
    put_back(piece, event, lenient=lenient)
    # The change may have been made in secret, to what has been revealed since.
    writing_of(member).shows |= event.public["unseen"] and piece.public_view() != view


def put_back(piece: Piece, event: Event, *, lenient: bool = False, apart_from: Collection[str] = ()) -> None:
    """Save the values that a revision replaced. `apart_from` are fields that the caller works out itself."""
    fields = [field for field in event.secret["after"] if field not in apart_from]
    current = {field: getattr(piece, field) for field in fields}
    before, after = ({field: event.secret[when][field] for field in fields} for when in ("before", "after"))
    kinds = [kind.key for kind in KINDS.values() if kind.about is type(piece)]
    revisions = Revisions(event, Q(kind__in=kinds))
    if reverted(current, before, after) is None:
        if lenient:
            return
        raise changed_since(piece, revisions.by_later)
    for field, value in overlaid(current, revisions.to_restore()).items():
        if field in fields:
            setattr(piece, field, value)
    try:
        with transaction.atomic():
            piece.save()
    except IntegrityError as error:
        # A rival is going on because it has begun since, or because its ending was undone.
        rivals = Q(subject__in=[each.key for each in piece.rivals()])
        cause = Q(secret__after__gone=False, undone=False) | Q(secret__after__ended=True, undone=True)
        raise changed_since(piece, rivals & cause) from error
