"""Junk in each input of each move, and of each option that a move can come to offer."""

import json

import pytest

from characters import actions as characters
from rules.systems import SYSTEMS
from scenes import actions as scenes
from tests.cast import page_of, route_of
from tests.table.play import MINUS, PLUS, fight
from tests.web.stage import undone

NEVER_VALID = ["a\0\ud800", [{"a": 1}], 10**30]
SELDOM_VALID = [None, ""]
TYPED = ["", "²\0"]

# Other ways to start a move, which lead to other options.
VARIANTS = {"attack": [{"weapon": 20}], "self-compel": [{"rounds": 1}]}
# Some of the furthest options from each start, to show that the walk gets there.
REACHED = {
    "test": {"roll", "invoke", "reroll", "extra", "veto", "amend"},
    "attack": {"take_severe", "concede", "narrate", "amend"},
    "create": {"test", "oppose", "place"},
    "discover": {"reveal", "invent"},
    "compel": {"amend"},
    "self-compel": {"agree", "pay"},
    "raise-extra": {"price", "pay"},
}


def filled(inputs, cast, faces):
    """Values that work, from nothing but how the inputs describe themselves."""
    usual = {"dice": faces, "skill": "pilot", "other": "will", "target": str(cast.npc.pk)}
    values = {}
    for each in inputs:
        key, choices = each["key"], [choice for choice in each.get("choices", ()) if choice]
        if key in usual:
            values[key] = usual[key]
        elif each["kind"] == "choice" and (each["required"] or key == "opponent"):
            values[key] = choices[0]
        elif each["required"]:
            values[key] = each["low"] if each["kind"] == "number" else "Words"
    return values


class Walk:
    def __init__(self, cast):
        self.cast, self.taken, self.spoilt = cast, set(), set()
        assert cast.gm.pages.cookies  # signs in now, where it is not rolled back

    def post(self, route, body, inputs):
        text = json.dumps(body | {"inputs": inputs})  # the client's own encoder stops at half a pair
        return self.cast.gm.api.post(route, text, content_type="application/json")

    def spoil(self, routes, body, good, keys):
        (route, odds, page), gm = routes, self.cast.gm
        form = {key: "+ + + +" if key == "dice" else value for key, value in good.items()}
        for key in keys:
            for value in NEVER_VALID:
                assert self.post(route, body, good | {key: value}).status_code == 400, (route, key, value)
            for value in SELDOM_VALID:
                with undone():
                    status = self.post(route, body, good | {key: value}).status_code
                assert status in (200, 201, 400), (route, key, value)
            for value in TYPED:
                with undone():
                    status = gm.click(page, form | {key: value}).status_code
                assert status in (200, 204, 400), (page, key, value)
        for value in (NEVER_VALID[1], None) if keys else ():
            assert self.post(odds, body, dict.fromkeys(keys, value)).status_code in (200, 409), (odds, value)
        for value in TYPED if keys else ():
            assert gm.pages.get(page, dict.fromkeys(keys, value)).status_code == 200, (page, value)

    def follow(self, exchange):
        for prompt in exchange["prompts"]:
            for option in prompt["options"]:
                if (prompt["key"], option["key"]) not in self.taken:
                    self.taken.add((prompt["key"], option["key"]))
                    with undone():
                        self.take(exchange, prompt["key"], option)

    def take(self, exchange, prompt, option):
        path, step = f"/exchanges/{exchange['id']}/", exchange["step"]
        routes = f"/api/v1{path}answer/", f"/api/v1{path}odds/", f"{path}{step}/{prompt}/{option['key']}/"
        body = {"step": step, "prompt": prompt, "option": option["key"]}
        good = filled(option["inputs"], self.cast, MINUS if prompt in ("defend", "oppose") else PLUS)
        fresh = [each["key"] for each in option["inputs"] if (option["key"], each["key"]) not in self.spoilt]
        self.spoilt |= {(option["key"], key) for key in fresh}
        self.spoil(routes, body, good, fresh)
        response = self.post(routes[0], body, good)
        assert response.status_code == 200, (prompt, option["key"], response.text)
        self.follow(response.json())


# Spending on a roll, and a manoeuvre's own roll, are as in a skill test, where they are spoilt.
SPENDS = {("invoke", "aspect"), ("invoke", "free"), ("extra", "extra"), ("veto", "spend")}
SPENDS |= {("reroll", key) for key in ("aspect", "free", "dice")}
ROLLS = {("roll", key) for key in ("skill", "modifier", "dice")}
ROLLS |= {("amend", key) for key in ("modifier", "difficulty")}


@pytest.mark.parametrize("key", [move.key for move in SYSTEMS["fatebr"].moves])
def test_junk_in_a_move_or_an_answer_is_refused(cast, key):
    gm, walk = cast.gm.member, Walk(cast)
    characters.edit_sheet(gm, cast.pc.pk, {"concept": "Pilot", "extras": [{"name": "Knack"}]})
    characters.edit_sheet(gm, cast.npc.pk, {"concept": "Greedy", "skills": {"pilot": 5}})
    fog = scenes.place_aspect(gm, fight(cast, cast.pc, cast.npc).scene_id, {"text": "Fog"})
    walk.spoilt |= SPENDS if key != "test" else set()
    walk.spoilt |= ROLLS if key in ("create", "discover", "remove") else set()
    moves = cast.gm.api.get(route_of(cast.pc, "moves/")).json()["results"]
    inputs = next(move["inputs"] for move in moves if move["key"] == key)
    route, good = route_of(cast.pc, f"moves/{key}/"), filled(inputs, cast, PLUS)
    walk.spoil(
        (route, f"{route}odds/", page_of(cast.pc, f"moves/{key}/")), {}, good, [e["key"] for e in inputs]
    )
    reached = set()
    # A player's own offer can be amended only on an aspect that a refusal could remove.
    variants = VARIANTS | {"compel": [{"aspect": fog.key}]}
    for variant in [{}, *variants.get(key, ())]:
        with undone():
            response = walk.post(route, {}, good | variant)
            assert response.status_code == 201, response.text
            walk.follow(response.json())
        reached |= {option for _prompt, option in walk.taken}
        walk.taken.clear()
    assert reached >= REACHED.get(key, set())
