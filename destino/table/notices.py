"""What must not be missed, though the table does not wait for it: milestones and released outcomes."""

from dataclasses import dataclass

from django.urls import reverse

from campaigns.log import Entry
from campaigns.models import Member
from campaigns.outcomes import read_outcomes
from characters.models import Character
from rules.refusals import Words
from scenes.actions.exchanges import open_moves
from scenes.in_play import InPlay


@dataclass(frozen=True)
class Milestone:
    character: Character
    unspent: list[tuple[Words, int]]
    moves: list[tuple[Words, str, bool]]  # a label, a URL, and whether that is a dialog


def milestone_of(member: Member, character: Character) -> Milestone | None:
    if not character.is_pc or not (unspent := member.campaign.rules.unspent(character.sheet)):
        return None
    table = InPlay.of(member.campaign).table(member)
    actor = table[character.key]
    moves = [
        (move.label, reverse("move", args=[character.pk, move.key]), move.asks(table, actor))
        for move in open_moves(member, table, actor)
        if move.advances
    ]
    return Milestone(character, list(unspent), moves)


def unread_outcomes(member: Member) -> list[Entry]:
    """The newest first. A roll is no longer news once its character has rolled again."""
    if not member.unread_outcomes:
        return []
    numbers = frozenset(member.unread_outcomes.values())
    lines = InPlay.of(member.campaign).load(read_outcomes, numbers).lines(member)
    return [line for line in lines if "trigger" in line.data or _is_last_roll(line)]


def _is_last_roll(line: Entry) -> bool:
    shown = line.data.get("visible_exchange")
    return shown is not None and not getattr(shown.exchange, "superseded", False)
