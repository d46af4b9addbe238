"""Random conflicts, and what must hold whatever is played. RANDOM_GAMES=200 plays for longer."""

import os
from collections import Counter
from contextlib import ExitStack, contextmanager
from random import Random
from unittest.mock import patch

from django.db import transaction
from hypothesis import HealthCheck, Phase, settings
from hypothesis import strategies as st
from hypothesis.stateful import RuleBasedStateMachine, initialize, invariant, rule, run_state_machine_as_test

from campaigns.actions import change_campaign
from campaigns.undo import undo
from campaigns.writing import action
from characters import actions as characters
from destino.table.upkeep import actions as upkeep
from rules.refusals import Invalid, Refusal
from scenes import actions
from scenes.actions.exchanges import mover, open_moves
from scenes.in_play import InPlay
from scenes.visible import find_exchange, waiting_for
from tests.play.chance import SeededDice, fill
from tests.play.game import state_of
from tests.stored import afresh

GAMES = int(os.environ.get("RANDOM_GAMES", "2"))
SEEDS = st.integers(0, 2**32)
OPTIONS = {
    "dice": ["4dF", "4d6", "d6-d6"],
    "refresh": ["reset", "top_up", "add"],
    "stress_clears": ["conflict", "scene", "manual"],
    "physical_skill": ["", "brawl"],
    **dict.fromkeys(["tie_hits", "several_consequences", "stack_aspects", "npc_fate_points"], (False, True)),
}
SHEET = {
    "concept": "Brawler",
    "arms": {"weapon": {"bonus": 2, "ranged": True}},
    "extras": [{"name": "Tough", "consequence": True, "uses": 2}, {"name": "Keen", "bonus": 2, "uses": 1}],
}
# Random inputs can ask for these: a difficulty and an opponent, a compel of nobody, a swap of equal ranks.
SENSELESS = {("test", "difficulty"), ("compel", "target"), ("swap", "other")}


@contextmanager
def rehearsal():
    with transaction.atomic():
        yield
        transaction.set_rollback(True)


class Evening(RuleBasedStateMachine):
    def __init__(self, cast, heroes, tally):
        super().__init__()
        self.campaign, self.seat, self.heroes, self.tally = cast.campaign, cast.gm.member, heroes, tally
        self.random, self.steps = Random(), 0
        self.undoable = []  # the latest actions, each with the state before it
        self.cleanup = ExitStack()
        self.cleanup.enter_context(rehearsal())
        self.cleanup.enter_context(patch("scenes.dice.source", SeededDice(self.random)))

    def teardown(self):
        self.cleanup.close()

    @property
    def gm(self):
        return afresh(self.seat)

    def begin(self, seed):
        # Hypothesis favours a few seeds, which would repeat the same choices.
        self.steps += 1
        self.random.seed(f"{seed} {self.steps}")
        self.tally["steps"] += 1
        return self.random

    def between_moves(self, seed):
        # Hypothesis turns rules off at random, and without this many games would hold no move at all.
        if self.begin(seed).random() < 0.5:
            self.move_somebody()
        return self.random

    def do(self, act, *args, excused=(), **kwargs):
        gm = self.gm
        last = gm.campaign.last_event
        try:
            result = act(gm, *args, **kwargs)
        except Refusal as refusal:
            if refusal.code not in excused:
                raise
            return None
        if event := self.campaign.events.filter(number__gt=last).order_by("number").last():
            if event.group > last:
                self.undoable.append((event.group, self.state))
            elif not self.undoable or self.undoable[-1][0] != event.group:
                self.undoable.clear()
        self.state = state_of(self.campaign)
        return result

    def fill(self, inputs):
        return fill(self.random, inputs, self.method)

    def choices(self, exchange_id):
        """Each option, with the refusals that would be fair."""
        visible_exchange = find_exchange(self.gm, exchange_id)
        for asked in visible_exchange.prompts:
            for option in asked.prompt.options:
                takes_back = asked.prompt.key == "gm" and visible_exchange.move.takes_turn
                excused = ["pool_too_low"] * (option.key in ("point", "invoke", "reroll"))
                excused += ["unused"] * (option.key == "place")
                answer = (exchange_id, visible_exchange.exchange.step, asked.prompt.key, option.key)
                yield answer, option, excused + ["changed_since"] * takes_back

    def play_on(self, exchange_id, answers):
        for _ in range(answers):
            if not (choices := list(self.choices(exchange_id))):
                return
            weights = [1 if option.minor else 5 for _answer, option, _excused in choices]
            ((answer, option, excused),) = self.random.choices(choices, weights)
            exchange = self.do(actions.answer, *answer, self.fill(option.inputs), excused=excused)
            self.tally["answers"] += 1
            self.the_table_is_sound()
            if exchange and not exchange.waiting and self.random.random() < 0.7:
                return

    @initialize(seed=SEEDS)
    def sit_down(self, seed):
        random, gm = self.begin(seed), self.gm
        options = {key: random.choice(values) for key, values in OPTIONS.items()}
        change_campaign(gm, options=options)
        self.method = options["dice"]
        self.open_scene(gm)
        self.start_conflict(gm, InPlay.of(gm.campaign).scenes[0])
        self.opening, self.opened_at = self.points(), gm.campaign.last_event
        self.state = state_of(self.campaign)

    def open_scene(self, gm):
        scene = actions.create_scene(gm, {"name": "Somewhere"})
        actions.place_aspect(gm, scene.pk, {"text": "Keg", "hidden": True, "lasts": "scene"})
        actions.open_scene(gm, scene.pk)

    def start_conflict(self, gm, scene):
        given = self.fill(gm.campaign.rules.conflict_inputs(gm.campaign.options))
        actions.start_conflict(gm, scene.pk, given, self.heroes)

    @rule(seed=SEEDS)
    def make_a_move(self, seed):
        self.begin(seed)
        self.move_somebody()

    def move_somebody(self):
        random, gm = self.random, self.gm
        hero = random.choice([*self.heroes * 3, None])
        table, actor = mover(gm, hero)
        if not (moves := open_moves(gm, table, actor)):
            return
        (move,) = random.choices(moves, [4 if each.key == "attack" else 1 for each in moves])
        excused = ("pool_too_low", "move_in_progress", "at_the_top", "free_is_one", "unused")
        try:
            exchange = self.do(
                actions.make_move, hero, move.key, self.fill(move.inputs(table, actor)), excused=excused
            )
        except Invalid as invalid:
            if (move.key, invalid.field) not in SENSELESS:
                raise
            return
        if exchange:
            self.tally[move.key] += 1
            self.play_on(exchange.pk, random.choice([0, 2, 12, 12]))
            if random.random() < 0.3:
                self.try_every_option(exchange.pk)
            if random.random() < 0.3:
                self.take_back()

    @rule(seed=SEEDS)
    def go_back_to_an_exchange(self, seed):
        random = self.between_moves(seed)
        recent = self.campaign.exchanges.filter(undone=False).order_by("-waiting", "-pk")[:4]
        if not recent:
            return
        exchange = random.choice(list(recent))
        self.try_every_option(exchange.pk)
        self.play_on(exchange.pk, 4)

    def try_every_option(self, exchange_id):
        for answer, option, excused in list(self.choices(exchange_id)):
            self.tally["options tried"] += 1
            try:
                with rehearsal():
                    actions.answer(self.gm, *answer, self.fill(option.inputs))
            except Refusal as refusal:
                if refusal.code not in excused:
                    raise

    @rule(seed=SEEDS)
    def edit_by_hand(self, seed):
        random = self.between_moves(seed)
        hero, level = random.choice(self.heroes), random.choice(["mild", "moderate", "severe"])
        patches = [
            {"physical_stress": {str(random.randint(1, 3)): random.random() < 0.7}},
            {"consequences": {level: random.choice([None, {"text": f"Hurt {self.steps}"}])}},
            {"extras": random.choice([[], SHEET["extras"]])},
            {"concept": random.choice(["", "Changed"])},
            {"skills": {"brawl": random.randint(0, 3)}},
        ]
        if hero in self.opening:
            patches += [{"fate_points": random.randint(0, 2)}] * 2
        self.do(characters.edit_sheet, hero, random.choice(patches))

    @rule(seed=SEEDS)
    def let_time_pass(self, seed):
        random, in_play = self.between_moves(seed), InPlay.of(self.gm.campaign)

        def wanted(key):
            return random.random() < 0.8

        if random.random() < 0.15:
            running = in_play.session and not in_play.session.ended
            self.do(upkeep.end_session) if running else self.do(upkeep.start_session, wanted)
        elif not in_play.scenes:
            self.do(action(self.open_scene))
        elif not (conflict := in_play.conflicts.get(in_play.scenes[0].pk)):
            self.do(action(self.start_conflict), in_play.scenes[0])
        elif (dice := random.random()) < 0.6:
            self.do(upkeep.end_round, conflict.pk, conflict.round, wanted)
        elif dice < 0.8:
            self.do(upkeep.end_conflict, conflict.pk, wanted)
        else:
            self.do(upkeep.end_scene, conflict.scene_id, wanted)

    @rule(seed=SEEDS)
    def undo_the_latest(self, seed):
        self.begin(seed)
        self.take_back()

    def take_back(self):
        if self.undoable:
            group, self.state = self.undoable.pop()
            undo(self.gm, group)
            self.tally["undos compared"] += 1
            assert state_of(self.campaign) == self.state

    @rule(seed=SEEDS)
    def undo_anything(self, seed):
        random, last = self.between_moves(seed), self.gm.campaign.last_event
        if last > self.opened_at:
            excused = ("changed_since", "already_undone", "cannot_undo")
            if self.do(undo, random.randint(self.opened_at + 1, last), excused=excused):
                self.undoable.clear()
            assert state_of(self.campaign) == self.state

    def points(self):
        cast = self.gm.campaign.characters.all()
        return {each.pk: each.sheet["fate_points"] for each in cast if "fate_points" in each.sheet.fields}

    @invariant()
    def the_table_is_sound(self):
        ledger, ids = dict(self.opening), dict(self.campaign.characters.values_list("key", "pk"))
        moved = self.campaign.events.filter(kind="pool.adjusted", number__gt=self.opened_at).order_by(
            "number"
        )
        for key, told in moved.values_list("subject", "public"):
            ledger[ids[key]] += told["by"]
            assert ledger[ids[key]] == told["current"] >= 0
        assert ledger == self.points()
        for visible_exchange in waiting_for(self.gm):
            assert any(asked.prompt.options for asked in visible_exchange.prompts)
            assert all(asked.prompt.options for asked in visible_exchange.questions)
            assert visible_exchange.report.title


def test_random_conflicts_keep_the_tables_promises(cast):
    heroes = [cast.pc.pk, characters.create_character(cast.other.member, "Bento").pk, cast.npc.pk]
    for hero in heroes:
        characters.edit_sheet(cast.gm.member, hero, SHEET | {"fate_points": 3})
    tally = Counter()
    run_state_machine_as_test(
        lambda: Evening(cast, heroes, tally),
        settings=settings(
            max_examples=GAMES,
            stateful_step_count=30,
            phases=[Phase.generate],
            suppress_health_check=list(HealthCheck),
        ),
    )
    print(dict(tally))  # noqa: T201
    assert min(tally[key] for key in ("attack", "answers", "options tried", "undos compared")) > 0
