"""An exchange as one member is told it, with the prompts that they may answer."""

from collections.abc import Iterable
from dataclasses import dataclass
from functools import partial
from typing import Any

from django.http import HttpRequest
from django.utils.functional import cached_property
from django.utils.translation import gettext as _
from rest_framework.request import Request

from campaigns.access import viewer_for
from campaigns.models import Member
from characters.tokens import Token
from rules.play import GM, Actor, Prompt, Report
from rules.refusals import NotFound
from rules.sheets import Sight
from scenes import queries
from scenes.access import member_for_row
from scenes.in_play import InPlay
from scenes.models import Exchange
from scenes.sharing import Sharing
from scenes.speakers import may_hear


@dataclass(frozen=True)
class Asked:
    """A prompt, and how this member stands to it."""

    prompt: Prompt
    subject: str  # whom it is put to
    name: str  # whom the table is waiting for
    may_answer: bool
    is_own: bool  # rather than one that a GM could answer for an absent player
    is_shared: bool = False  # any of several may answer


class VisibleExchange:
    def __init__(self, member: Member, exchange: Exchange, state: object = None) -> None:
        self.member = member
        self.exchange = exchange
        self.in_play = InPlay.of(exchange.campaign)
        self.table = self.in_play.table(member).hearing(partial(may_hear, member, exchange))
        self.move = exchange.load(state)
        self.sharing = Sharing.of(state or exchange.state)

    def __repr__(self) -> str:
        return f"<VisibleExchange {self.exchange.pk}>"

    @property
    def is_seen(self) -> bool:
        exchange, actors = self.exchange, [self.table[key] for key in self.move.involved]
        if exchange.hidden and not self.member.is_gm and exchange.starter_id != self.member.pk:
            # Whoever it is aimed at must see it, to answer it.
            needed = max(Sight.OWNER, self.move.sight)
            return any(each.sight >= needed and not self._is_kept_from(each) for each in actors)
        return max(each.sight for each in actors) >= self.move.sight

    def _is_kept_from(self, actor: Actor) -> bool:
        """Whether the GM, or another who runs it, made this move without its player's knowledge."""
        exchange, character = self.exchange, self.in_play.characters[actor.key]
        if not exchange.hidden or actor.id != exchange.character_id or self.sharing.for_all_runners:
            return False
        if actor.sight == Sight.OWNER:
            return exchange.starter_id != self.member.pk
        return exchange.starter_id not in {character.owner_id, *(each.pk for each in character.players)}

    @property
    def is_secret(self) -> bool:
        return (
            self.exchange.hidden
            or max(self.table[key].common_sight for key in self.move.involved) < self.move.sight
        )

    @property
    def is_own(self) -> bool:
        """Whether it is by, or against, a character of this player's."""
        return any(self.table[key].sight == Sight.OWNER for key in self.move.involved)

    @cached_property
    def report(self) -> Report:
        table = self.in_play.table_under(self.member, self.exchange.definition_key)
        heard = table.hearing(partial(may_hear, self.member, self.exchange))
        return self.move.report(heard.signed(self.sharing.names))

    @cached_property
    def _mover(self) -> Actor | None:
        return next(
            (each for each in self.table.actors.values() if each.id == self.exchange.character_id), None
        )

    @property
    def token(self) -> Token | None:
        """That of whoever made the move, unless they are hidden from this member."""
        mover = self._mover
        return self.in_play.characters[mover.key].token_view if mover and mover.sight else None

    @cached_property
    def note(self) -> str:
        note = self.exchange.note
        return note and self.table.said(self._mover.key if self._mover else GM, note)

    @property
    def verdict_label(self) -> str:
        return self.report.verdict_label or self.table.term(self.report.verdict)

    @property
    def is_current(self) -> bool:
        """A roll stays open to its players until its character rolls again, or its scene ends."""
        scene_id = self.exchange.scene_id
        in_scene = scene_id is None or any(scene.pk == scene_id for scene in self.in_play.scenes)
        return self.exchange.waiting or (in_scene and not getattr(self.exchange, "superseded", False))

    @property
    def is_amendable(self) -> bool:
        return self.exchange.rolled or self.exchange.waiting

    @cached_property
    def prompts(self) -> list[Asked]:
        """Those that the table waits on, and those that this member may take up."""
        if self.exchange.undone or not (self.is_current or self.member.is_gm):
            return []
        asked = (self.asked(prompt) for prompt in self.move.prompts(self.table))
        return [each for each in asked if each.prompt.question or each.may_answer]

    @property
    def questions(self) -> list[Asked]:
        return [each for each in self.prompts if each.prompt.question]

    @property
    def question_cards(self) -> list[Asked]:
        """Where each target is asked apart, the member's own come first, and a wait is told only once."""
        if not self.move.asks_apart:
            return self.questions
        open_ones = sorted(
            (each for each in self.questions if each.may_answer), key=lambda each: not each.is_own
        )
        waits = {each.name: each for each in self.questions if not each.may_answer}
        return [*open_ones, *waits.values()]

    @property
    def offers(self) -> list[Asked]:
        return [each for each in self.prompts if not each.prompt.question]

    @property
    def offers_by_heading(self) -> list[tuple[str, list[Asked]]]:
        return self._by_heading(each for each in self.offers if not each.prompt.aside)

    @property
    def asides_by_heading(self) -> list[tuple[str, list[Asked]]]:
        """A GM has everyone's."""
        return self._by_heading(each for each in self.offers if each.prompt.aside)

    def _by_heading(self, offers: Iterable[Asked]) -> list[tuple[str, list[Asked]]]:
        """Under the target that they are about, or else under whom they are put to."""
        rows: dict[str, list[Asked]] = {}
        for each in offers:
            rows.setdefault(each.prompt.about or each.prompt.who, []).append(each)
        return [(self.table.name(key), row) for key, row in rows.items()]

    @property
    def asides(self) -> list[Asked]:
        """What this member may add to other people's rolls."""
        return [each for each in self.offers if each.is_own and each.prompt.aside] if self.is_current else []

    @property
    def asides_label(self) -> str:
        labels = {str(each.prompt.aside) for each in self.asides}
        return labels.pop() if len(labels) == 1 else _("Help with an aspect…")

    def asked(self, prompt: Prompt) -> Asked:
        actor, member = self.table.actors.get(prompt.who), self.member
        falls_to_gm = not (actor and actor.has_player) or self._is_kept_from(actor)
        runs_it = bool(actor and actor.sight == Sight.OWNER)
        gm = str(self.table.gm_name) or _("the GM")
        is_named = not falls_to_gm and self.table[prompt.who].sight
        character = self.in_play.characters[prompt.who] if is_named else None
        name = character.name_with_players if character else gm
        may_answer = not member.campaign.archived and (member.is_gm or (runs_it and self.is_current))
        is_own, is_shared = falls_to_gm if member.is_gm else runs_it, bool(character and character.is_shared)
        return Asked(prompt, self.table.name(prompt.who), name, may_answer, is_own, is_shared)

    def summary(self) -> dict[str, Any]:
        exchange = self.exchange
        named = {
            "exchange": exchange.pk,
            "move": exchange.move,
            "note": self.note,
            "secret": self.is_secret,
        }
        lines = [str(line) for line in self.report.lines]
        return named | vars(self.report) | {"verdict_label": self.verdict_label, "lines": lines}


def as_it_stands(member: Member, exchange: Exchange) -> VisibleExchange:
    """For reading only. Its line, its decision and the aspects' buttons then work out its prompts once."""
    table = InPlay.of(exchange.campaign).table(member)
    return table.once(("exchange", exchange.pk, exchange.step), partial(VisibleExchange, member, exchange))


def find_exchange(member: Member, exchange_id: int) -> VisibleExchange:
    for exchange in queries.exchange(member.campaign_id, exchange_id):
        exchange.campaign = member.campaign
        if (visible_exchange := VisibleExchange(member, exchange)).is_seen:
            return visible_exchange
    raise NotFound


def exchange_for(request: HttpRequest | Request, exchange_id: int) -> VisibleExchange:
    member = member_for_row(request, Exchange, exchange_id)
    visible_exchange, viewer = find_exchange(member, exchange_id), viewer_for(request, member)
    return visible_exchange if viewer is member else find_exchange(viewer, exchange_id)


def mid_move(waiting: Iterable[VisibleExchange]) -> set[int]:
    """The ids of the characters whose turn stands still until one of these is played out."""
    held = (each.exchange for each in waiting if each.in_play.campaign.rules.turns.is_held_by(each.move))
    return {each.character_id for each in held if each.character_id}


def waiting_for(member: Member) -> list[VisibleExchange]:
    visible_exchanges = (
        as_it_stands(member, exchange)
        for exchange in InPlay.of(member.campaign).exchanges().values()
        if exchange.waiting
    )
    return [visible_exchange for visible_exchange in visible_exchanges if visible_exchange.is_seen]


def open_for(member: Member) -> list[VisibleExchange]:
    """Those that someone may still add to, the latest step first."""
    visible_exchanges = (as_it_stands(member, each) for each in InPlay.of(member.campaign).open_exchanges)
    return [each for each in visible_exchanges if each.is_seen]
