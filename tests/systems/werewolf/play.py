CLAW = (3, 5, 6, 8, 10, 1)
CLAWS = {"damage_dice": 4, "kind": "G"}  # the enemy's, whose sheet is in Homid form


DODGE = (1, 4, 2, 6, 1, 7, 9, 2)


def roll(hero, faces, move="test", **inputs):
    hero.game.dice(*faces)
    return hero.move(move, **inputs)


def hurt(hero, amount, kind):
    return hero.run_by(hero.game.cast.gm).move("damage", amount=amount, kind=kind)


def clawed(enemy, garra, damage):
    talk = roll(enemy, CLAW, "attack", target=garra.id, **CLAWS)
    garra.game.dice(*DODGE, *damage)
    return talk.say(garra, "dodge")
