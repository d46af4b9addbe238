CLAW = (3, 5, 6, 8, 10, 1)


DODGE = (1, 4, 2, 6, 1, 7, 9, 2)


def roll(hero, faces, move="test", **inputs):
    hero.game.dice(*faces)
    return hero.move(move, **inputs)


def hurt(hero, amount, kind):
    return hero.run_by(hero.game.cast.gm).move("damage", amount=amount, kind=kind)


def clawed(enemy, garra, damage):
    talk = roll(enemy, CLAW, "attack", target=garra.id)
    garra.game.dice(*DODGE, *damage)
    return talk.say(garra, "dodge")
