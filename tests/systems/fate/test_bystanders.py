import re

import pytest
from django.urls import reverse

from tests.overlays.additions import with_every_dial
from tests.play.game import Game
from tests.systems.fate.play import CONDENSED, attack


@pytest.fixture
def game(db, dice):
    """With a ship that everyone runs, and an aspect to invoke."""
    game = Game(with_every_dial(CONDENSED, []), dice)
    game.place("Smoke")
    return game


def buttons(hero):
    return re.findall(
        r'class="quiet aside".*?</svg>\s*(.*?)<', hero.player.pages.get(hero.game.cast.table).text, re.DOTALL
    )


def behind_the_button(talk, hero):
    page = hero.player.pages.get(reverse("offers", args=[talk["id"]]) + "?asides").text
    return sorted(re.findall(r">([^<]*Invoke [^<]*)<", page))


def test_help_is_one_button_and_never_against_ones_own(game, john, ana, foe, scene):
    talk = john.move("split_attack", 4, **{f"target_{each.id}": True for each in (ana, foe)})
    talk.say(john, "split").say(ana, "roll", 0).say(foe, "roll", 0)
    assert buttons(ana) == ["Help John with an aspect…"]
    assert behind_the_button(talk, ana) == [
        "Ana: Invoke for John · against Fabrício",
        "Kestrel: Invoke for John · against Fabrício",
    ]


def test_so_it_is_in_a_single_attack(game, john, ana, foe, scene):
    talk = attack(john, foe, 1)
    assert buttons(ana) == ["Help John with an aspect…"]
    assert behind_the_button(talk, ana) == ["Ana: Invoke for John", "Kestrel: Invoke for John"]


def test_a_roll_that_waits_for_nobody_has_it_in_the_log(game, john, ana, foe, scene):
    talk = foe.move("test", 0, skill="luck")
    assert buttons(ana) == ["Hinder Fabrício with an aspect…"]
    assert behind_the_button(talk, ana) == [
        "Ana: Invoke against Fabrício",
        "Kestrel: Invoke against Fabrício",
    ]
