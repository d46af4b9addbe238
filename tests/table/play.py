"""Scenes and moves for the cast, in a line each."""

from scenes import actions
from tests.cast import route_of

PLUS, BLANK, MINUS = [1] * 4, [0] * 4, [-1] * 4


def open_scene(cast, *npcs, **fields):
    gm = cast.gm.member
    scene = actions.create_scene(gm, {"name": "The ferry", "zones": ["Deck", "Hold"], **fields})
    for npc in npcs:
        actions.put_in_scene(gm, scene.pk, npc.pk, "Deck")
    return actions.open_scene(gm, scene.pk)


def fight(cast, *fighters):
    """A conflict in a new scene, with the turns in this order."""
    scene = open_scene(cast, *(each for each in fighters if each.is_npc))
    conflict = actions.start_conflict(cast.gm.member, scene.pk, {}, [each.pk for each in fighters])
    for position, fighter in enumerate(fighters):
        actions.reorder(cast.gm.member, conflict.pk, fighter.pk, position)
    return conflict


def make(person, character, key, hidden=False, **inputs):
    response = person.api.post(route_of(character, f"moves/{key}/"), {"inputs": inputs, "hidden": hidden})
    assert response.status_code == 201, response.text
    return response.json()


def try_answer(person, exchange, prompt, option, route="answer", **inputs):
    body = {"step": exchange["step"], "prompt": prompt, "option": option, "inputs": inputs}
    return person.api.post(f"/api/v1/exchanges/{exchange['id']}/{route}/", body)


def answer(person, exchange, prompt, option, **inputs):
    response = try_answer(person, exchange, prompt, option, **inputs)
    assert response.status_code == 200, response.text
    return response.json()


def undo(cast, number):
    assert cast.gm.api.post(cast.route(f"events/{number}/undo/")).status_code == 201
