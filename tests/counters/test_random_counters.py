"""Random entries, hand edits, resizes and undos of any age. RANDOM_GAMES=200 plays for longer."""

import os
from collections import Counter as Tally
from random import Random

import pytest
from django.db import transaction

from campaigns.undo import undo
from counters import actions
from counters.models import Counter
from rules.counters.filling import MODES, SEVERITIES
from rules.refusals import Refused
from tests.counters.invariants import check_counters

GAMES = int(os.environ.get("RANDOM_GAMES", "6"))
STEPS = 25
SHAPES = (
    {"preset": "clock"},
    {"preset": "invasion"},
    {"preset": "chase"},
    {"preset": "character"},
    {"kind": "situation", "levels": [{"severity": each, "title": each} for each in SEVERITIES]},
    {
        "kind": "contest",
        "levels": [{"side": side, "boxes": 2, "title": side} for side in ("success", "failure") * 2],
    },
)
FAIR = {
    *("counter_closed", "no_room", "box_marked", "box_empty", "last_level", "not_fired", "not_a_contest"),
    *("changed_since", "already_undone"),
}


class Play:
    """One counter, in the hands of a GM who does anything at all."""

    def __init__(self, gm, seed, tally):
        self.gm, self.random, self.tally = gm, Random(seed), tally
        self.id = actions.create_counter(gm, SHAPES[seed % len(SHAPES)]).pk
        self.done = []  # every action's first event
        self.latest = []  # those that nothing has followed, each with the state before it
        self.story = [f"game {seed}"]

    @property
    def counter(self):
        return Counter.objects.get(pk=self.id)

    def state(self):
        return Counter.objects.filter(pk=self.id).values().get()

    def attempt(self, act, *args, **kwargs):
        before, first = self.state(), self.gm.campaign.last_event + 1
        self.story.append(f"{first}: {act.__name__} {args} {kwargs}")
        try:
            act(self.gm, *args, **kwargs)
        except Refused as refusal:
            self.story.append(f"refused: {refusal.code}")
            self.gm.campaign.refresh_from_db()
            if refusal.code not in FAIR:
                raise
            self.tally[refusal.code] += 1
            return None
        self.tally[act.__name__] += 1
        return (first, before) if self.gm.campaign.last_event >= first else None

    def do(self, act, *args, **kwargs):
        if done := self.attempt(act, *args, **kwargs):
            self.done.append(done[0])
            self.latest.append(done)

    def level(self):
        return self.random.choice([key for keys in self.counter.order.values() for key in keys])

    def box(self, marked=False):
        counter = self.counter
        keys = [key for keys in counter.order.values() for key in keys]
        boxes = [(key, box + 1) for key in keys for box in range(counter.levels[key]["boxes"])]
        taken = [(key, box) for key, box in boxes if f"{key}.{box - 1}" in counter.marks]
        return self.random.choice(taken if marked and taken else boxes)

    def words(self):
        return self.random.choice(["", f"Words {len(self.story)}"])

    def step(self, edits):
        steps = {self.enter: 1 if self.counter.closed else 8, self.undo_anything: 3, self.undo_the_latest: 1}
        steps |= dict.fromkeys([self.edit_a_box, self.edit_the_levels, self.rule_by_hand], edits)
        self.random.choices(list(steps), list(steps.values()))[0]()

    def enter(self):
        random, sides = self.random, sorted(self.counter.order)
        entries = [
            actions.Entry(self.id, random.choices(list(SEVERITIES), [4, 3, 2, 1])[0], side, self.words())
            for side in random.sample(sides, random.randint(1, len(sides)))
        ]
        self.do(actions.enter, entries, random.choice(sides) if len(sides) > 1 else "")

    def edit_a_box(self):
        random, rearm = self.random, self.random.random() < 0.4
        act, *args = random.choice(
            [
                (actions.write_box, *self.box(), self.words()),
                (actions.erase, *self.box(marked=True)),
                (actions.erase, *self.box(marked=True)),
                (actions.move_mark, *self.box(marked=True), self.level()),
            ]
        )
        self.do(act, self.id, *args, **({} if act is actions.write_box else {"rearm": rearm}))

    def edit_the_levels(self):
        random, counter = self.random, self.counter
        side = random.choice(sorted(counter.order))
        height = len(counter.order[side])
        new = {"side": side, "boxes": 1, "title": self.words(), "position": random.randint(1, height + 1)}
        mode = (actions.change_counter, {"mode": random.choice(list(MODES))})
        act, *args = random.choice(
            [
                *[(actions.change_level, self.level(), {"boxes": random.randint(1, 4)})] * 3,
                (actions.change_level, self.level(), {"title": self.words(), "text": ""}),
                (actions.change_level, counter.order[side][-1], {"position": random.randint(1, height)}),
                (actions.add_level, new),
                (actions.remove_level, self.level()),
                (actions.swap_sides,) if counter.kind == "contest" else mode,
            ]
        )
        self.do(act, self.id, *args)

    def rule_by_hand(self):
        random, counter = self.random, self.counter
        fired = [key for keys in counter.order.values() for key in keys if key in counter.fired]
        if fired and random.random() < 0.6:
            state = random.choice(["revealed", "revealed", "kept", "armed"])
            self.do(actions.settle_trigger, self.id, random.choice(fired), state)
        elif counter.closed and random.random() < 0.8:
            self.do(actions.set_closed, self.id, False)
        elif random.random() < 0.4:
            winner = random.choice(["", *counter.order]).replace("main", "")
            self.do(actions.set_closed, self.id, True, winner)

    def undo_anything(self):
        if self.done and self.attempt(undo, number := self.random.choice(self.done)):
            self.done.remove(number)
            self.latest.clear()

    def undo_the_latest(self):
        if self.latest:
            number, before = self.latest.pop()
            assert self.attempt(undo, number)
            assert self.state() == before
            self.done.remove(number)
            self.tally["undos compared"] += 1


@pytest.mark.parametrize("edits", [0, 2], ids=["entries alone", "with hand edits"])
def test_random_play_keeps_the_counters_promises(cast, edits):
    tally = Tally()
    for seed in range(GAMES):
        with transaction.atomic():
            play = Play(cast.gm.member, seed, tally)
            for _ in range(STEPS):
                try:
                    play.step(edits)
                    check_counters(cast.campaign)
                except Exception as error:
                    error.add_note("\n".join(play.story))
                    raise
            transaction.set_rollback(True)
    print(dict(tally))  # noqa: T201
    assert min(tally[key] for key in ("enter", "undo", "undos compared")) > 0
