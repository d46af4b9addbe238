"""Random moves, hand edits and undos of any age, in every game. RANDOM_GAMES=50 plays for longer."""

import os
from collections import Counter
from random import Random

import pytest

from campaigns.kinds import KINDS
from campaigns.undo import undo
from characters import actions as characters
from counters import actions as counters
from destino.table.upkeep import actions as upkeep
from rules.counters.filling import SEVERITIES
from rules.refusals import Refusal
from rules.revisions import difference
from rules.sheets import Pool, Track
from rules.systems import SYSTEMS
from scenes import actions
from scenes.actions.exchanges import mover, open_moves
from scenes.in_play import InPlay
from scenes.visible import find_exchange
from tests.cast import HIDDEN_NAME
from tests.counters.invariants import check_counters
from tests.overlays.additions import with_every_dial
from tests.play import invariants
from tests.play.chance import SeededDice, fill
from tests.play.game import state_of
from tests.stored import afresh
from tests.sums import check_sums
from tests.systems.casts import gather_for

GAMES = int(os.environ.get("RANDOM_GAMES", "1"))
STEPS = 60 if GAMES > 1 else 25
SHEETS = {
    "fate": ({"high_concept": "Brawler"}, {"mob": 3, "high_concept": "Many"}),
    "fatebr": ({"concept": "Brawler", "arms": {"weapon": {"bonus": 2}}}, {"arms": {"armour": {"bonus": 1}}}),
}


class Play:
    """One campaign, in the hands of a GM who does anything that the pages offer."""

    def __init__(self, cast, random):
        self.cast, self.campaign, self.random = cast, cast.campaign, random
        self.tally = Counter()
        self.heroes = [cast.pc.pk, characters.create_character(cast.other.member, "Bento").pk, cast.npc.pk]
        hero, foe = SHEETS.get(self.campaign.system.partition("-")[0], ({}, {}))
        for pk, sheet in zip(self.heroes, (hero, hero, foe), strict=True):
            characters.edit_sheet(self.gm, pk, sheet)
        self.heroes += self.campaign.characters.filter(shared_with_all=True).values_list("pk", flat=True)
        self.counter = counters.create_counter(self.gm, {"preset": random.choice(["clock", "invasion"])})
        self.opened_at, self.opening = self.gm.campaign.last_event, state_of(self.campaign)
        self.points = invariants.points_of(self.gm.campaign)

    @property
    def gm(self):
        return self.seat(self.cast.gm)

    def seat(self, person):
        return afresh(person.member)

    def do(self, act, *args, **kwargs):
        """Whatever is not refused must leave the table sound."""
        gm = self.gm
        before = gm.campaign.last_event
        try:
            result = act(gm, *args, **kwargs)
        except Refusal as refusal:
            check_refusal(act, refusal)
            self.tally[f"{act.__name__} refused"] += 1
            return None
        self.tally[act.__name__] += 1
        gm, player = self.gm, self.seat(self.cast.owner)
        invariants.check_table(gm)
        invariants.the_ledger_adds_up(gm.campaign, self.points, self.opened_at)
        invariants.the_unseen_is_not_named(player, HIDDEN_NAME, before)
        if act in (counters.enter, undo):
            check_counters(self.campaign)
        if act in (actions.make_move, actions.answer):
            check_sums(self.campaign, self.random.choice([gm, player]), last=1)
        return result

    def anyone(self):
        return self.random.choice([*self.heroes * 3, self.cast.hidden_npc.pk])

    def wanted(self, chore):
        return self.random.random() < 0.9

    def begin(self):
        self.do(upkeep.start_session)
        self.start_conflict(self.open_scene())

    def open_scene(self):
        scene = self.do(actions.create_scene, {"name": "Somewhere"})
        for pk in self.cast.npc.pk, self.anyone():
            self.do(actions.put_in_scene, scene.pk, pk, enters=False)
        self.do(actions.open_scene, scene.pk)
        return scene

    def start_conflict(self, scene):
        self.do(actions.start_conflict, scene.pk, {}, self.random.choice([None, self.heroes]))

    def make_a_move(self):
        gm, who = self.gm, self.random.choice([self.anyone()] * 6 + [None])
        try:
            table, actor = mover(gm, who)
        except Refusal:
            return
        if moves := open_moves(gm, table, actor):
            (move,) = self.random.choices(
                moves, [5 if each.key.endswith(("attack", "damage")) else 1 for each in moves]
            )
            if exchange := self.do(
                actions.make_move, who, move.key, fill(self.random, move.inputs(table, actor))
            ):
                self.answer(exchange, self.random.choice([1, 8, 8, 8]))

    def go_back_to_an_exchange(self):
        if recent := list(self.campaign.exchanges.filter(undone=False).order_by("-waiting", "-pk")[:3]):
            self.answer(self.random.choice(recent), 4, overrules=True)

    def answer(self, exchange, times, overrules=False):
        for _ in range(times):
            visible_exchange = find_exchange(self.gm, exchange.pk)
            asked = visible_exchange.prompts if overrules else visible_exchange.questions
            if not (offered := [(each.prompt, option) for each in asked for option in each.prompt.options]):
                return
            ((prompt, option),) = self.random.choices(
                offered, [1 if each.minor else 5 for _, each in offered]
            )
            given = fill(self.random, option.inputs)
            self.do(
                actions.answer, exchange.pk, visible_exchange.exchange.step, prompt.key, option.key, given
            )
            overrules = False

    def edit_by_hand(self):
        who = self.anyone()
        fields = self.gm.campaign.characters.get(pk=who).sheet.fields.values()
        match self.random.choice([each for each in fields if isinstance(each, Pool | Track)] or [None]):
            case Pool() as pool:
                self.do(characters.adjust_pool, who, pool.key, self.random.choice([-4, -2, -1, 1, 3]))
            case Track() as track:
                box, marked = self.random.randint(1, 3), self.random.random() < 0.7
                self.do(characters.mark_box, who, track.key, box, marked)

    def mark_the_counter(self):
        self.do(counters.enter, [counters.Entry(self.counter.pk, self.random.choice(list(SEVERITIES)))])

    def change_the_cast(self):
        in_play, who = InPlay.of(self.gm.campaign), self.anyone()
        changes = [(characters.set_retired, who, self.random.random() < 0.2)]
        for scene in in_play.scenes:
            changes += [(actions.put_in_scene, scene.pk, who), (actions.take_from_scene, scene.pk, who)]
        for fight in in_play.conflicts.values():
            changes += [
                (actions.add_fighter, fight.pk, who),
                (actions.remove_fighter, fight.pk, who),
                (actions.set_out, fight.pk, who, self.random.random() < 0.5),
                (actions.end_turn, fight.pk, who, fight.round),
            ]
        self.do(*self.random.choice(changes))

    def let_time_pass(self):
        in_play, dice = InPlay.of(self.gm.campaign), self.random.random()
        scene = self.random.choice(in_play.scenes or [None])
        if dice < 0.15:
            running = in_play.session and not in_play.session.ended
            self.do(upkeep.end_session if running else upkeep.start_session, self.wanted)
        elif not scene or dice < 0.25:
            self.start_conflict(self.open_scene())
        elif not (conflict := in_play.conflicts.get(scene.pk)):
            self.start_conflict(scene)
        elif dice < 0.55:
            self.do(upkeep.end_round, conflict.pk, conflict.round, self.wanted)
        elif dice < 0.8:
            self.do(upkeep.end_conflict, conflict.pk, self.wanted)
        else:
            self.do(upkeep.end_scene, scene.pk, self.wanted)

    def standing(self):
        """The actions that can still be undone, by their last event, newest first."""
        undoable = [key for key, kind in KINDS.items() if kind.reverse]
        events = self.campaign.events.filter(number__gt=self.opened_at, undone=False, undoing=False)
        groups = events.filter(kind__in=undoable).order_by("-number").values_list("group", flat=True)
        return list(dict.fromkeys(groups))

    def undo_anything(self):
        if standing := self.standing():
            self.do(undo, self.random.choice(standing[: self.random.choice([3, 10, None])]))

    def step(self):
        steps = {
            self.make_a_move: 6,
            self.go_back_to_an_exchange: 1,
            self.edit_by_hand: 3,
            self.mark_the_counter: 1,
            self.change_the_cast: 2,
            self.let_time_pass: 4,
            self.undo_anything: 5,
        }
        self.random.choices(list(steps), list(steps.values()))[0]()

    def undo_all(self):
        """The latest first. It fails where an action needs one that was undone before it."""
        while standing := self.standing():
            if not any(self.do(undo, group) for group in standing[:4]):
                return False
        return True


def check_refusal(act, refusal):
    assert str(refusal).endswith(".")
    if act is undo:
        assert refusal.details.keys() & {"in_the_way", "needs"}, refusal


@pytest.mark.parametrize("seed", range(GAMES))
@pytest.mark.parametrize("key", [*SYSTEMS, "forged", "ironsworn"])
def test_a_random_campaign_stays_sound_and_can_be_undone_to_its_start(db, monkeypatch, key, seed):
    random = Random(f"{key} {seed}")
    monkeypatch.setattr("scenes.dice.source", SeededDice(random))
    play = Play(with_every_dial(key, "apart") if key == "fate-condensed" else gather_for(key), random)
    play.begin()
    for _ in range(STEPS):
        play.step()
    assert min(play.tally["make_move"], play.tally["undo"]) > 0
    is_undone = play.undo_all()
    print(dict(play.tally), f"{is_undone=}")  # noqa: T201
    if is_undone:
        assert difference(play.opening, state_of(play.campaign)) == ({}, {})
