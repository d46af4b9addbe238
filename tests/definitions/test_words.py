"""Whatever a definition calls things is shown as it was typed, and is never markup or a template."""

from django.utils.html import escape

from campaigns import actions as campaigns
from rules.definitions import file
from tests.defined.skirmish import answer, roll
from tests.definitions.samples import CELLARS, spots
from tests.play.game import Game
from tests.systems.casts import gather_for

WORDS = '<b x="">%s %d %(a)s {} {name} {{ 7|add:7 }} {% now "Y" %}'


def with_awkward_words():
    data = file.as_data(file.read(CELLARS))
    for holder, name in list(spots(data)):
        if name == "key":
            holder["label"] = WORDS
        if name == "kind" and "key" in holder:
            holder["hint"] = WORDS
        if name == "tone":
            holder["text"] = WORDS
    data |= dict.fromkeys(["name", "summary", "notice"], WORDS)
    data |= {"words": {"gm": WORDS, "session": WORDS}, "help": [{"title": WORDS, "text": WORDS}]}
    return file.write(file.from_data(data))


def test_they_stay_text_on_every_page(db, dice):
    cast = gather_for("custom")
    campaigns.save_game(cast.gm.member, with_awkward_words())
    game = Game(cast, dice)
    game.iara.write(stats={"str": 17}, hp=1, health="D")
    game.start_conflict(game.open_scene("The stairs", game.captain))
    answer(roll(game.iara, "save", 20), game.iara, "push", 19)
    roll(game.captain, "attack", 3, opponent=game.iara.id)
    table, hero = cast.campaign.get_absolute_url(), f"/characters/{cast.pc.pk}/"
    paths = [table + each for each in ("", "rules/", "history/", "home/")]
    paths += [hero + each for each in ("", "print/", "moves/", "moves/save/", "moves/damage/")]
    for person in cast.gm, cast.owner:
        for path in paths:
            page = person.pages.get(path, follow=True)
            assert (page.status_code, "<b x=" in page.text, escape(WORDS) in page.text) == (
                200,
                False,
                True,
            ), path
