"""Every kind of event that can be undone brings back the state before it."""

from functools import partial

from campaigns.kinds import KINDS
from campaigns.models import Campaign, Event
from tests.play.game import Game
from tests.systems.casts import gather_for

PLAY = ("session.", "scene.", "aspect.", "conflict.", "exchange.", "dice.", "character.", "sheet.", "pool.")


def an_evening(game):
    """Hands over each action to be done and undone. What later ones build on is then done again."""
    iara, captain, gm, table = game.iara, game.captain, game.gm, game.path

    def twice(act, /, *args, **kwargs):
        yield partial(act, *args, **kwargs)
        return act(*args, **kwargs)

    yield lambda: game.set_options(refresh="add")
    yield lambda: gm("post", table + "characters/", name="Extra")
    yield lambda: gm("post", captain.path + "clone/", count=2)
    yield lambda: iara.change(name="Iara the Bold")
    yield lambda: iara.change(colour="teal")
    yield lambda: iara.write(concept="Smuggler", skills={"pilot": None, "lore": 2})
    yield lambda: captain.change(hidden=True)
    yield lambda: game.unseen.change(hidden=False)
    yield lambda: gm("patch", iara.path, owner=game.cast.other.member.pk)
    yield lambda: gm("patch", iara.path, shared_with=[game.cast.other.member.pk])
    yield from twice(iara.change, retired=True)
    yield from twice(iara.change, retired=False)
    yield from twice(gm, "delete", captain.path)
    yield from twice(gm, "post", captain.path + "restore/")
    for step in ("submit/", "send-back/", "approve/"):
        yield partial(gm, "post", iara.path + step)
    yield lambda: gm("post", iara.path + "waive/", code=gm("get", iara.path)["review"]["findings"][0]["code"])
    luck = yield from twice(gm, "post", iara.path + "fields/", label="Luck", kind="pool", size=3)
    yield lambda: gm("patch", f"{iara.path}fields/{luck['key']}/", label="Fortune")
    yield lambda: gm("delete", f"{iara.path}fields/{luck['key']}/")
    saved = yield from twice(gm, "post", table + "saved-rolls/", name="Weather", expression="d%")
    yield lambda: gm("patch", f"saved-rolls/{saved['id']}/", name="Storm", expression="2d6")
    yield lambda: gm("delete", f"saved-rolls/{saved['id']}/")
    yield from twice(iara.adjust, -3)
    yield from twice(iara.tick, 1)
    yield from twice(game.start_session)
    session = gm("get", table + "sessions/")["results"][0]["id"]
    yield lambda: gm("patch", f"sessions/{session}/", recap="They went down the mine.")
    scene = yield from twice(game.prepare_scene, "The mine")
    yield lambda: gm("patch", f"scenes/{scene}/", description="Dark")
    yield from twice(gm, "put", f"scenes/{scene}/cast/{captain.id}/")
    yield from twice(gm, "post", f"scenes/{scene}/npcs/", name="Thug", count=2)
    keg = yield from twice(game.place, "Keg", scene=scene, hidden=True, lasts="round", left=3)
    yield from twice(gm, "post", f"scenes/{scene}/open/")
    [shaft] = (yield from twice(gm, "post", f"scenes/{scene}/zones/", name="Shaft", hidden=True))["zones"]
    yield from twice(gm, "patch", f"scenes/{scene}/zones/{shaft['id']}/", hidden=False, x=5)
    yield lambda: gm("put", f"scenes/{scene}/cast/{captain.id}/", zone="Shaft")
    yield lambda: gm("patch", f"aspects/{keg['id']}/", hidden=False)
    yield lambda: gm("patch", f"aspects/{keg['id']}/", free_for=iara.id)
    yield lambda: gm("delete", f"aspects/{keg['id']}/")
    fight = yield from twice(game.start_conflict, scene)
    yield lambda: fight.put(captain, position=0, out=True)
    yield lambda: fight.end_turn(iara)
    yield from twice(
        lambda: iara.hit(captain, 4).say(captain, "take_mild_moderate", mild="Ow", moderate="Cut")
    )
    yield lambda: gm("delete", f"scenes/{scene}/cast/{captain.id}/")
    yield fight.end_round
    yield fight.end
    yield lambda: game.end_scene(scene)
    yield lambda: gm("delete", f"scenes/{scene}/")
    yield lambda: gm("post", table + "session/end/")


def what_only_fate_has(game):
    scene = game.open_scene("The roof", game.captain, game.unseen)
    yield lambda: game.gm("post", f"scenes/{scene}/gm-pool/adjust/", by=2)
    fight = game.start_conflict(scene)
    fight.end_turn(game.captain)
    yield lambda: game.gm("post", f"{fight.path}fighters/{game.unseen.id}/next/")
    game.captain.write(mob=3)
    yield lambda: game.captain.write(standing=0)
    game.captain.write(standing=0)
    yield lambda: game.captain.write(standing=1)


def undo_each(game, acts):
    def state():
        saved_rolls = game.gm("get", game.path + "saved-rolls/")["results"]
        return game.state(), Campaign.objects.get(pk=game.cast.campaign.pk).options, saved_rolls

    for act in acts(game):
        before = state()
        act()
        kind = game.cast.campaign.events.latest("number").kind
        game.undo()
        assert state() == before, kind


def test_each_action_of_an_evening_is_undone_exactly(game, dice):
    undo_each(game, an_evening)
    undo_each(Game(gather_for("fate-condensed", suffix="2"), dice), what_only_fate_has)
    log = Event.objects
    undoable = {key for key, kind in KINDS.items() if kind.reverse and key.startswith(PLAY)}
    assert undoable - set(log.filter(undone=True).values_list("kind", flat=True)) == set()
