"""After random play in every game, each role's open pages equal fresh ones, and were sent no secret.

RANDOM_GAMES=20 plays for longer, and compares more pages after each action.
"""

from difflib import unified_diff
from functools import partial
from random import Random
from unittest import mock

import pytest

from campaigns import actions as campaigns
from campaigns.handover import TAKERS
from campaigns.kinds import KINDS
from characters import actions as characters
from counters import actions as counters
from journal import actions as journal
from rules.refusals import Refusal
from rules.systems import SYSTEMS
from scenes import actions
from scenes.actions.aspects import aspect_inputs
from scenes.in_play import InPlay
from scenes.models import Scene
from tests.cast import HIDDEN_NAME, page_of
from tests.overlays.additions import with_every_dial
from tests.play.chance import SeededDice, fill
from tests.play.test_random_campaigns import GAMES, Play
from tests.systems.casts import gather_for
from tests.table.open_pages import OpenPage, deliver
from tests.table.shown import SECRET

STEPS = 60 if GAMES > 1 else 20
WITHOUT_REGIONS = "characters/", "journal/", "people/", "scenes/", "settings/"


class WatchedPlay(Play):
    pages = ()

    def watch(self):
        cast = self.cast
        self.do(characters.hand_over, self.heroes[1], cast.other.member.pk)
        [self.scene] = InPlay.of(self.gm.campaign).scenes
        self.do(actions.change_scene, self.scene.pk, {"zones": ["Here", "There"], "gm_notes": SECRET})
        self.lair = actions.add_zone(self.gm, self.scene.pk, {"name": SECRET, "hidden": True}).id
        self.own = counters.create_counter(self.gm, {"preset": "clock", "home": f"character:{cast.pc.pk}"})
        self.secret = counters.create_counter(
            self.gm, {"preset": "chase", "name": SECRET, "visibility": "hidden"}
        )
        story, listed = f"/scenes/{self.scene.pk}/story/", f"{cast.table}counters/"
        paths = {
            cast.gm: [
                cast.table,
                f"{cast.table}?as=any",
                page_of(cast.npc),
                story,
                self.counter.get_absolute_url(),
            ],
            cast.owner: [cast.table, page_of(cast.pc), story, listed],
            cast.other: [cast.table, page_of(cast.npc)],
            cast.spectator: [cast.table],
        }
        if GAMES > 1:
            paths[cast.gm] += [cast.table + tail for tail in WITHOUT_REGIONS]
        self.pages = [OpenPage(person, path) for person, its in paths.items() for path in its]
        assert all(page.root for page in self.pages)

    def do(self, act, *args, by=None, **kwargs):
        member = self.seat(by or self.cast.gm)
        before = member.campaign.last_event
        self.handed = []
        try:
            with mock.patch.dict(TAKERS, {self.campaign.pk: self.handed.append}):
                result = act(member, *args, **kwargs)
        except Refusal:
            return None
        if self.pages:
            self.check(list(self.campaign.events.filter(number__gt=before).values_list("kind", flat=True)))
        return result

    def check(self, kinds):
        fetches = {page: page.fetches for page in self.pages if not page.path.endswith(WITHOUT_REGIONS)}
        deliver(self.pages, *self.handed)
        self.tally.update(kinds)
        if all(KINDS[kind].changes is not None for kind in kinds):
            assert [page.path for page in fetches if page.root and page.fetches > fetches[page]] == [], kinds
        for page in self.random.sample(self.pages, 3 if GAMES > 1 else 1):
            compare(page, kinds)

    def tell_the_story(self):
        cast, random, words = self.cast, self.random, f"Words {self.random.randrange(1000)}"
        who, seen, yes = self.anyone(), random.choice(self.heroes), random.random() < 0.5
        post, page = (
            self.campaign.posts.exclude(text=SECRET).last(),
            self.campaign.pages.exclude(title=SECRET).last(),
        )
        by_player = [
            (journal.say, words, cast.pc.pk),
            (actions.roll, "2d6", cast.pc.pk),
            (partial(journal.write_post, character=cast.pc.pk), self.scene.pk, words),
            (characters.edit_sheet, cast.pc.pk, {"description": words}),
            (characters.submit, cast.pc.pk),
            (campaigns.raise_pause,),
        ]
        by_gm = [
            (journal.say, SECRET, None, True),
            (actions.roll, "1d6", cast.hidden_npc.pk, False, SECRET),
            (partial(journal.write_post, character=cast.hidden_npc.pk), self.scene.pk, SECRET),
            (journal.write_post, self.scene.pk, words),
            (partial(journal.change_thread, locked=yes), self.scene.pk),
            (characters.edit_sheet, who, {"gm_notes": f"{SECRET} {words}"}),
            (characters.set_hidden, cast.npc.pk, yes),
            (characters.rename, seen, words),
            (characters.set_colour, who, "teal" if yes else "plum"),
            (characters.hand_over, cast.npc.pk, cast.owner.member.pk if yes else None),
            (
                characters.share,
                random.choice([seen, cast.npc.pk]),
                [cast.other.member.pk] * yes,
                random.random() < 0.3,
            ),
            (characters.add_field, seen, {"kind": "pool", "label": words}),
            (characters.approve, cast.pc.pk),
            (characters.delete_character if yes else characters.restore, cast.npc.pk),
            (actions.add_npcs, self.scene.pk, words),
            (actions.put_in_scene, self.scene.pk, who, random.choice(["Here", "There"])),
            (actions.adjust_gm_pool, self.scene.pk, random.choice([1, -1])),
            (campaigns.lift_pause,),
            *([(journal.edit_post, post.pk, words), (journal.remove_post, post.pk)] if post else []),
            *([(journal.show_page, page.pk), (journal.delete_page, page.pk)] if page else []),
        ]
        if random.random() < 0.1:
            self.do(journal.create_page, title=words, text=f"[[{cast.pc.name}]]", audience="all")
        elif random.random() < 0.3:
            self.do(*random.choice(by_player), by=cast.owner)
        else:
            self.do(*random.choice(by_gm))

    def change_an_aspect(self):
        gm, random = self.gm, self.random
        aspect = random.choice(
            [None, *(each for each in InPlay.of(gm.campaign).aspects if each.text != SECRET)]
        )
        if aspect is None:
            secretly = random.choice([{}, {}, {"text": SECRET, "hidden": True}])
            self.do(actions.place_aspect, self.scene.pk, fill(random, aspect_inputs(gm, new=True)) | secretly)
        elif random.random() < 0.3:
            self.do(actions.remove_aspect, aspect.pk)
        else:
            self.do(actions.change_aspect, aspect.pk, fill(random, aspect_inputs(gm, new=False)))

    def change_the_map(self):
        random, scene = self.random, Scene.objects.get(pk=self.scene.pk)
        words, yes = f"Place {random.randrange(1000)}", random.random() < 0.5
        zones = [each for each in scene.map.zones.values() if each.id != self.lair]
        zone, names = random.choice(zones or [None]), scene.map.names
        ends = dict(zip(("from", "to"), random.choices(names or [""], k=2), strict=True))
        changes = [
            (actions.add_zone, {"name": words, "hidden": yes}),
            *[(actions.add_link, ends | {"words": SECRET if SECRET in ends.values() else words})] * 2,
            *[(actions.put_in_scene, self.anyone(), ends["to"])] * 2,
            (actions.change_zone, self.lair, {"x": random.randrange(90)}),
            (actions.place_aspect, {"text": SECRET, "zone": SECRET}),
        ]
        if zone:
            edits = {"name": words}, {"hidden": not zone.hidden}, {"y": random.randrange(90)}
            changes += [(actions.change_zone, zone.id, edit) for edit in edits]
            changes += [
                (actions.place_aspect, {"text": words, "zone": zone.name}),
                (actions.remove_zone, zone.id),
            ]
        for link in list(scene.map.links)[:1]:
            changes += [
                (actions.change_link, link, {"hidden": yes, "difficulty": 2}),
                (actions.remove_link, link),
            ]
        act, *given = random.choice(changes)
        self.do(act, scene.pk, *given)

    def change_a_counter(self):
        random, counter = self.random, self.random.choice([self.counter, self.own, self.secret])
        level = random.choice(list(counter.levels))
        changes = [
            *[(counters.enter, [counters.Entry(counter.pk, "moderate")])] * 3,
            (partial(counters.erase, rearm=random.random() < 0.5), counter.pk, level, 1),
            (counters.set_closed, counter.pk, random.random() < 0.3),
        ]
        if counter != self.secret:
            changes += [
                (counters.change_level, counter.pk, level, {"title": f"Doom {random.randrange(100)}"}),
                (counters.settle_trigger, counter.pk, level, random.choice(["revealed", "kept", "armed"])),
                (
                    counters.change_counter,
                    counter.pk,
                    {"visibility": random.choice(["open", "progress", "hidden"])},
                ),
            ]
        self.do(*random.choice(changes))

    def step(self):
        steps = {super().step: 6, self.tell_the_story: 3, self.change_an_aspect: 1, self.change_a_counter: 1}
        steps[self.change_the_map] = 3
        self.random.choices(list(steps), list(steps.values()))[0]()


def compare(page, kinds=()):
    live, fresh = page.both()
    differences = "\n".join(unified_diff(live or [], fresh or [], "live", "fresh", lineterm=""))
    assert not differences, f"{page.person.user} at {page.path} after {kinds}:\n{differences}"


@pytest.mark.parametrize("seed", range(GAMES))
@pytest.mark.parametrize("key", [*SYSTEMS, "d20"])
def test_open_pages_equal_fresh_ones_and_keep_secrets(db, monkeypatch, key, seed):
    random = Random(f"{key} {seed} regions")
    monkeypatch.setattr("scenes.dice.source", SeededDice(random))
    play = WatchedPlay(with_every_dial(key, "toolkit") if key == "fate-core" else gather_for(key), random)
    play.begin()
    play.watch()
    for _ in range(STEPS):
        play.step()
    for page in play.pages:
        compare(page)
        everything = "".join(page.received)
        if page.person is not play.cast.gm or "as=any" in page.path:
            assert [secret for secret in (SECRET, HIDDEN_NAME) if secret in everything] == []
    assert "hx-swap-oob" in "".join(play.pages[0].received)
    print(dict(play.tally))  # noqa: T201
