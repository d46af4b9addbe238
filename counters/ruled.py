"""Counters as the rules of a game see them: clocks that a roll can turn."""

from campaigns.models import Member
from campaigns.writing import writing_of
from counters.access import in_play_for
from counters.actions.marks import turn
from counters.models import Counter
from rules.counters.shapes import MAIN
from rules.play.effects import TurnClock
from rules.vocabulary import fold
from scenes import clocks


class RuledCounters:
    def names(self, member: Member) -> dict[str, str]:
        return {each.key: str(each) for each in in_play_for(member) if _can_turn(each)}

    def turn(self, member: Member, effect: TurnClock, character_id: int | None) -> None:
        """Whoever made the roll, and whatever they may see. There may be no such counter."""
        in_play = Counter.objects.filter(campaign=member.campaign, gone=False, archived=False)
        named = [each for each in in_play if _can_turn(each) and _is_meant(each, effect)]
        if named and effect.by:
            # The roller's own, then one that is nobody's; and of those, one that is still open.
            counter = min(named, key=lambda each: (_distance(each, character_id), each.closed))
            counter.campaign = member.campaign
            _turn_by_the_rules(member, counter, effect.by)


def _turn_by_the_rules(member: Member, counter: Counter, by: int) -> None:
    """The roller cannot undo it as their own mark, nor does it stand in the way of their last one."""
    events = writing_of(member).events
    earlier = len(events)
    turn(member, counter, by)
    for event in events[earlier:]:
        event.public["ruled"] = True
        event.save(update_fields=["public"])


def _can_turn(counter: Counter) -> bool:
    """A contest has two sides, and an effect names neither."""
    is_away = (counter.scene and not counter.scene.is_open) or (
        counter.character and counter.character.deleted
    )
    return MAIN in counter.order and not is_away


def _is_meant(counter: Counter, effect: TurnClock) -> bool:
    return counter.key == effect.key if effect.key else fold(counter.name) == fold(effect.name)


def _distance(counter: Counter, character_id: int | None) -> int:
    return 1 if counter.character_id is None else 0 if counter.character_id == character_id else 2


clocks.provide(RuledCounters())
