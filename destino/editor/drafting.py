"""Puts a change into a GM's draft, or refuses it with the place of the fault."""

import hashlib
from collections.abc import Iterator
from contextlib import contextmanager

import msgspec
from django.http import QueryDict
from django.utils.translation import gettext as _

from campaigns import actions, games
from campaigns.models import GameDraft
from destino.editor.changes import list_to_add_to, with_part
from destino.editor.common_parts import common_part
from destino.editor.forms import PartForm
from destino.editor.labels import Labels, labels_at, names_in
from destino.editor.offers import Offer, offers_for, offers_to_bring_back, section_offer
from destino.editor.places import Holder, Placed, nearest, part_at
from destino.editor.references import named
from destino.editor.refills import with_refill
from destino.editor.retired import retired_fields, retired_from
from destino.editor.slips import check_names
from rules.defined import DefinedGame
from rules.definitions import file
from rules.definitions.game import Game
from rules.definitions.parts import Named
from rules.definitions.rolls import Option, Roll
from rules.overlays.hiding import types_of
from rules.refusals import Invalid, NotFound, Refused


class Fault(Invalid):
    """Its `field` is a control of the form that was sent, or else `elsewhere` is the part to blame."""

    def __init__(self, refusal: Invalid, before: Game, game: Game, edited: Placed | None) -> None:
        culprit, steps = nearest(game, refusal.field)
        control = _control_at(refusal.field, edited) if edited else ""
        is_at_hand = control or not refusal.field or (edited and culprit.place == edited.place)
        self.elsewhere = None if is_at_hand else culprit
        self.attribute = steps[0] if steps else ""
        missed = "" if is_at_hand else _still_needed(before, culprit, self.attribute)
        super().__init__(missed or str(refusal), code=refusal.code, field=control)


def _still_needed(before: Game, culprit: Placed, attribute: str) -> str:
    """Where it names something that has just been removed, which the checks know only as an unknown key."""
    was, now = _known_at(nearest(before, culprit.place)[0]), _known_at(culprit)
    held = getattr(culprit.part, attribute, "")
    names = names_in(" ".join(map(str, held)) if isinstance(held, tuple) else str(held))
    if not (gone := next((was[name] for name in names if name in was and name not in now), None)):
        return ""
    if attribute == "pay" and isinstance(culprit.part, Roll | Option):
        words = {"part": culprit.part.name, "field": gone}
        return _("“%(part)s” is paid with “%(field)s”. Change that first.") % words
    return _("It still uses “%s”. Change that first.") % gone


def _known_at(placed: Placed) -> Labels:
    game = placed.game
    return {**named([*game.sheets, *game.rolls, *game.harm]), **labels_at(placed)}


def _control_at(place: str, edited: Placed) -> str:
    start = f"{edited.place}." if edited.place else ""
    name = place.removeprefix(start).partition(".")[0]
    return name if place.startswith(start) and name in PartForm(edited).names else ""


@contextmanager
def _blaming(draft: GameDraft, game: Game, edited: Placed | None) -> Iterator[None]:
    try:
        yield
    except Invalid as refusal:
        raise Fault(refusal, draft.rules.game, game, edited) from refusal


def keep(draft: GameDraft, game: Game, edited: Placed | None = None) -> None:
    with _blaming(draft, game, edited):
        actions.store_draft(draft.member, file.write(game, over=draft.text))


def offers_in(draft: GameDraft, holder: Holder) -> dict[str, Offer]:
    retired = retired_fields(retired_from(draft.rules.game, draft.member.campaign))
    return offers_to_bring_back(holder, retired) | offers_for(holder)


def offer_asked_for(draft: GameDraft, holder: Holder, key: str) -> Offer:
    on_one_type = map(section_offer, types_of(holder.owner.game)) if holder.place == "sections" else ()
    offers = {each.key: each for each in on_one_type} | offers_in(draft, holder)
    if not holder.is_list or key not in offers:
        raise NotFound
    return offers[key]


def opened(draft: GameDraft, asked: QueryDict) -> Placed:
    """The part at `place`, or with `add` a new one of that kind for the list there."""
    game, place = draft.rules.game, asked.get("place", "")
    if "add" not in asked:
        placed = part_at(game, place)
        if asked.get("seen", "") not in ("", seen(placed)):
            raise Refused(_("The draft has changed since this page was drawn. Reload it."), code="overtaken")
        return placed
    holder = list_to_add_to(game, place)
    return holder.new(offer_asked_for(draft, holder, asked.get("add", "")).part(holder.owner))


def seen(placed: Placed) -> str:
    """A part with no key is known only by its position, where another may since have come."""
    is_known = isinstance(placed.part, Named) or not (placed.holder and placed.holder.is_list)
    return "" if is_known else hashlib.sha256(msgspec.json.encode(placed.part)).hexdigest()[:12]


def filled_in(draft: GameDraft, sent: QueryDict) -> Placed:
    campaign = draft.member.campaign
    used = games.used_keys(campaign)
    if common := common_part(draft.rules.checked, sent, used):
        return common.filled_in(sent)
    placed, retired = opened(draft, sent), retired_from(draft.rules.game, campaign)
    edited = PartForm(placed).read(sent, used, retired)
    check_names(draft.rules.game, edited)
    return with_refill(placed, edited, sent)


def with_unsent(draft: GameDraft, asked: QueryDict) -> DefinedGame:
    """The draft as it would be if the form in `unsent` were sent."""
    if not (unsent := asked.get("unsent")):
        return draft.rules
    edited = filled_in(draft, QueryDict(unsent))
    game = with_part(edited)
    with _blaming(draft, game, edited):
        return games.game_for(draft.member.campaign, file.write(game))


def rules_in_view(draft: GameDraft, asked: QueryDict) -> DefinedGame:
    """What the sample is drawn from: with the form that is open, unless that has a fault."""
    try:
        return with_unsent(draft, asked)
    except Invalid:
        return draft.rules
