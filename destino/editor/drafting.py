"""Puts a change into a GM's draft, or refuses it with the place of the fault."""

import hashlib
from collections.abc import Iterator
from contextlib import contextmanager

import msgspec
from django.http import QueryDict
from django.utils.translation import gettext as _

from campaigns import actions, games
from campaigns.models import GameDraft
from destino.editor.changes import list_to_add_to, with_part, without_blank_words
from destino.editor.common_rolls import common_roll
from destino.editor.forms import PartForm
from destino.editor.offers import offers_for
from destino.editor.places import Placed, nearest, part_at
from rules.defined import DefinedGame
from rules.definitions import file
from rules.definitions.game import Game
from rules.definitions.parts import Named
from rules.refusals import Invalid, NotFound, Refused


class Fault(Invalid):
    """Its `field` is a control of the form that was sent, or else `elsewhere` is the part to blame."""

    def __init__(self, refusal: Invalid, game: Game, edited: Placed | None) -> None:
        culprit, steps = nearest(game, refusal.field)
        control = _control_at(refusal.field, edited) if edited else ""
        super().__init__(str(refusal), code=refusal.code, field=control)
        is_at_hand = control or not refusal.field or (edited and culprit.place == edited.place)
        self.elsewhere = None if is_at_hand else culprit
        self.attribute = steps[0] if steps else ""


def _control_at(place: str, edited: Placed) -> str:
    start = f"{edited.place}." if edited.place else ""
    name = place.removeprefix(start).partition(".")[0]
    return name if place.startswith(start) and name in PartForm(edited).names else ""


@contextmanager
def _blaming(game: Game, edited: Placed | None) -> Iterator[None]:
    try:
        yield
    except Invalid as refusal:
        raise Fault(refusal, game, edited) from refusal


def keep(draft: GameDraft, game: Game, edited: Placed | None = None) -> None:
    with _blaming(game, edited):
        actions.store_draft(draft.member, file.write(without_blank_words(game), over=draft.text))


def opened(game: Game, asked: QueryDict) -> Placed:
    """The part at `place`, or with `add` a new one of that kind for the list there."""
    place = asked.get("place", "")
    if "add" not in asked:
        placed = part_at(game, place)
        if asked.get("seen", "") not in ("", seen(placed)):
            raise Refused(_("The draft has changed since this page was drawn. Reload it."), code="overtaken")
        return placed
    holder = list_to_add_to(game, place)
    if not holder.is_list or not (offer := offers_for(holder).get(asked.get("add", ""))):
        raise NotFound
    return holder.new(offer.part(game))


def seen(placed: Placed) -> str:
    """A part with no key is known only by its position, where another may since have come."""
    is_known = isinstance(placed.part, Named) or not (placed.holder and placed.holder.is_list)
    return "" if is_known else hashlib.sha256(msgspec.json.encode(placed.part)).hexdigest()[:12]


def filled_in(draft: GameDraft, sent: QueryDict) -> Placed:
    if common := common_roll(draft.rules.checked, sent):
        return common.filled_in(sent)
    return PartForm(opened(draft.rules.game, sent)).read(sent, games.used_keys(draft.member.campaign))


def with_unsent(draft: GameDraft, asked: QueryDict) -> DefinedGame:
    """The draft as it would be if the form in `unsent` were sent."""
    if not (unsent := asked.get("unsent")):
        return draft.rules
    edited = filled_in(draft, QueryDict(unsent))
    game = with_part(edited)
    with _blaming(game, edited):
        return games.game_for(draft.member.campaign, file.write(game))


def rules_in_view(draft: GameDraft, asked: QueryDict) -> DefinedGame:
    """What the sample is drawn from: with the form that is open, unless that has a fault."""
    try:
        return with_unsent(draft, asked)
    except Invalid:
        return draft.rules
