from tests.play.game import Talk
from tests.systems.casts import d3


def roll(hero, move, *results, **inputs):
    hero.game.dice(*d3(*results))
    return hero.move(move, **inputs)


def defend(talk, hero, *results, **inputs):
    hero.game.dice(*d3(*results))
    return talk.say(hero, "roll", **inputs)


def hit(target, stress, **inputs):
    """The drone attacks, and gets through by this much."""
    talk = roll(target.game.captain, "attack", 0, target=target.id, modifier=stress - 2, **inputs)
    return defend(talk, target, 0, kind="block").say(target, "confirm")


def volley(game, *results, **inputs):
    game.dice(*d3(*results))
    return Talk(game, game.gm("post", game.path + "moves/volley/", inputs=inputs))


def shares(talk, who):
    (prompt,) = [each for each in talk.seen_by(who)["prompts"] if each["shares"]]
    return prompt["shares"]


def modifiers(talk, at=0):
    return [(each["label"], each["value"]) for each in talk["rolls"][at]["modifiers"] if not each["vetoed"]]


def first_choice(talk, who, option):
    prompts = talk.seen_by(who)["prompts"]
    offered = next(each for prompt in prompts for each in prompt["options"] if each["key"] == option)
    return next(iter(offered["inputs"][0]["choices"]))
