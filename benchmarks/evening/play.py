"""What one table does. Each action is one that everyone at it is told of."""

import asyncio
import html
import json
import re
import time
from collections.abc import Iterator, Mapping
from dataclasses import dataclass
from enum import StrEnum
from itertools import cycle
from random import Random

from benchmarks.evening.browser import Page, Site
from benchmarks.seeds.setting import SEGMENTS, ZONES, Setting

PATIENCE = 60  # seconds for an action to reach every screen
# The button of an answer that an attack waits for, which either posts it or opens its dialog.
ANSWER = re.compile(
    r'hx-(?P<verb>get|post)="(?P<path>/exchanges/\d+/\d+/(?P<prompt>defend|press|resist)/(?:roll|stand|take\w*)/)"'
    r'(?: hx-vals="(?P<values>[^"]*)")?'
)
CONSEQUENCES = dict.fromkeys(["mild", "moderate", "severe"], "Cracked ribs")


class Kind(StrEnum):
    ROLL = "Skill roll"
    ATTACK = "Attack"
    DEFENCE = "Defence"
    STAND = "Letting a roll stand"
    HIT = "Absorbing a hit"
    BOX = "Stress box"
    ASPECT = "New aspect"
    TICK = "Clock tick"
    TOKEN = "Moving a token"
    CHAT = "Chat"


# One round of the mix. An attack brings its answers with it.
ROUND = {Kind.ROLL: 3, Kind.ATTACK: 1, Kind.BOX: 2, Kind.ASPECT: 1, Kind.TICK: 1, Kind.TOKEN: 1, Kind.CHAT: 4}


@dataclass(frozen=True)
class Action:
    kind: Kind
    page: Page
    path: str
    form: Mapping[str, object]
    dialog: str = ""  # where the form is fetched from first, unless it is on the page


class Table:
    def __init__(self, site: Site, setting: Setting, seed: int, tasks: asyncio.TaskGroup) -> None:
        self.setting, self.random = setting, Random(seed)
        self.pages = [Page(site, setting.path, cookies, tasks) for cookies in setting.cookies]
        self.gm, *players = self.pages
        self.heroes = list(zip(players, setting.heroes, strict=True))
        npcs = [(self.gm, npc) for npc in setting.npcs]
        # In the order of turns. Nobody is attacked twice, so nobody is taken out; that lasts eight rounds.
        self._blows = (
            blow for hero, npc in zip(self.heroes, npcs, strict=False) for blow in ((hero, npc), (npc, hero))
        )
        self._marked: set[tuple[int, int]] = set()
        self._zones = {hero: cycle(ZONES) for hero in setting.heroes}
        # The clock is wound back before it fills, which would close it.
        boxes = [f"{setting.clock_level}.{box}" for box in range(1, SEGMENTS)]
        self._ticks = cycle([{"tick": box} for box in boxes] + [{"erase": box} for box in reversed(boxes)])

    @property
    def fetches(self) -> int:
        return sum(page.fetches for page in self.pages)

    async def open(self) -> None:
        """With a first roll, since a page that has only just connected may be sent more than later."""
        await asyncio.gather(*(page.open() for page in self.pages))
        await self.do(self.roll())

    def close(self) -> None:
        for page in self.pages:
            page.close()

    def round(self) -> Iterator[Action]:
        """Each action must be done before the next is asked for, since an answer is read off the screens."""
        kinds = [kind for kind, times in ROUND.items() for _ in range(times)]
        self.random.shuffle(kinds)
        for kind in kinds:
            if kind is Kind.ATTACK:
                yield from self._attack()
            else:
                yield self._single(kind)

    async def open_dialog(self, action: Action) -> None:
        if action.dialog and 'hx-trigger="load' in await action.page.get(action.dialog):
            await action.page.get(f"{action.path}?outlook=1")  # its odds

    async def do(self, action: Action) -> float:
        """Seconds from the post until the last screen shows it."""
        before = max(page.after for page in self.pages)
        for page in self.pages:
            page.received.clear()
        started = time.perf_counter()
        try:
            async with asyncio.timeout(PATIENCE):
                await action.page.post(action.path, action.form)
                return max([await page.shows_more_than(before) for page in self.pages]) - started
        except TimeoutError:
            raise RuntimeError(f"{action.kind} at {action.path} never reached every screen.") from None

    def roll(self) -> Action:
        (player, hero), skill = (
            self.random.choice(self.heroes),
            self.random.choice(["notice", "shoot", "lore"]),
        )
        path, form = f"/characters/{hero}/moves/test/", {"skill": skill, "difficulty": 2, "takes_turn": ""}
        return Action(Kind.ROLL, player, path, form, f"{path}?trait={skill}")

    def _single(self, kind: Kind) -> Action:
        if kind is Kind.ROLL:
            return self.roll()
        setting, (player, hero) = self.setting, self.random.choice(self.heroes)
        match kind:
            case Kind.BOX:
                box = self.random.randint(1, 2)
                self._marked ^= {(hero, box)}
                form = {"box": box, "marked": "on" if (hero, box) in self._marked else ""}
                return Action(kind, player, f"/characters/{hero}/tracks/mental_stress/", form)
            case Kind.ASPECT:
                path = f"{setting.path}aspects/?scene={setting.scene}"
                return Action(kind, self.gm, path, {"text": "The deck is awash"}, path)
            case Kind.TICK:
                return Action(kind, self.gm, f"/counters/{setting.clock}/boxes/", next(self._ticks))
            case Kind.TOKEN:
                path = f"/scenes/{setting.scene}/cast/{hero}/"
                return Action(kind, player, path, {"zone": next(self._zones[hero])})
            case _:
                return Action(kind, player, f"{setting.path}send/", {"text": "Hold fast!", "character": hero})

    def _attack(self) -> Iterator[Action]:
        (attacker, who), (defender, target) = next(self._blows)
        path = f"/characters/{who}/moves/attack/"
        # With this edge four in five hit, so that a short run has hits to absorb.
        form = {"skill": "fight", "modifier": 2, "harm": "physical", "target": target}
        yield Action(Kind.ATTACK, attacker, path, form, path)
        while answer := _answer(attacker, defender):
            yield answer


def _answer(attacker: Page, defender: Page) -> Action | None:
    """The first way on that whoever is asked has just been offered."""
    for page, prompts in (attacker, ["press"]), (defender, ["defend", "resist"]):
        for button in ANSWER.finditer("".join(page.received)):
            if button["prompt"] in prompts:
                path, form = button["path"], json.loads(html.unescape(button["values"] or "{}"))
                kind = (
                    Kind.DEFENCE
                    if button["prompt"] == "defend"
                    else Kind.HIT
                    if "/take" in path
                    else Kind.STAND
                )
                if button["verb"] == "get":
                    return Action(kind, page, path, CONSEQUENCES, path)
                return Action(kind, page, path, form)
    return None
