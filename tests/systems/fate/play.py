import pytest

CORE, ACCELERATED, CONDENSED = GAMES = "fate-core", "fate-accelerated", "fate-condensed"


def games(*keys):
    return pytest.mark.parametrize("key", keys or GAMES)


def attack(hero, target, margin, **inputs):
    """Both roll something that they have no rank in. The attacker has yet to let it stand."""
    talk = hero.move("attack", 0, skill="luck", modifier=margin, target=target.id, **inputs)
    return talk.say(target, "roll", 0, skill="luck")


def hit(hero, target, shifts, **inputs):
    return attack(hero, target, shifts, **inputs).say(hero, "stand")


def act(hero, move, margin, **inputs):
    return hero.move(move, 0, skill="luck", modifier=margin, difficulty=0, **inputs).say(hero, "stand")


def boosts(game):
    found = game.gm("get", game.path + "aspects/")["results"]
    return [each["free_uses"][0]["name"] for each in found if each["details"]["kind"] == "boost"]


def gm_pool(game, scene):
    return game.gm("get", f"scenes/{scene}/")["gm_pool"]


def labels(talk, who):
    return [
        each["label"]
        for key, each in talk.options(who).items()
        if key.startswith(("take_", "fall")) or key == "take"
    ]


def reach(game, kind):
    return game.gm("post", game.path + "moves/milestone/", inputs={"kind": kind})
