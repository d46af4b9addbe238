from html.parser import HTMLParser
from urllib.parse import urlencode

import pytest
from django.urls import reverse

from campaigns import actions, games
from destino.editor.places import part_at
from tests.cast import Person

GAME = """# Our own game.
format = 1
name = "Mine"

[[sections]]
key = "main"
label = "Main"

[[sections.fields]]
kind = "ratings"
key = "stats"
label = { en = "Stats", de = "Werte", pt-BR = "Atributos" }
traits = [{ key = "str", label = "Strength" }, { key = "wit", label = { en = "Wits", ru = "Ум" } }]

[[sections.fields]]
kind = "track"
key = "harm"

[[sections.fields]]
kind = "derived"
key = "guard"
formula = "10 + str"

[[sections]]
key = "pack"

[[sections.fields]]
kind = "list"
key = "gear"
columns = [{ kind = "text", key = "name" }, { kind = "die", key = "die" }, { kind = "tick", key = "worn" }]

[[rolls]]
key = "act"
label = "Act"
dice = [{ key = "dice", count = 2 }]
total = "dice + wit"
outcomes = [{ key = "hit", when = "total >= 7" }, { key = "miss" }]
effects = [{ do = "adjust", field = "harm", by = 1 }, { do = "take_out", when = "harm > 3" }]
"""


class _Form(HTMLParser):
    """What a browser would send of the page's form, untouched."""

    def __init__(self, html):
        super().__init__()
        self.values, self.is_inside, self.open = {}, False, None
        self.feed(html)

    def handle_starttag(self, tag, attrs):
        given = dict(attrs)
        if tag == "form":
            self.is_inside = given.get("id") == "part-form"
        elif not self.is_inside or (tag == "input" and "name" not in given):
            return
        elif tag == "input" and (given.get("type") != "checkbox" or "checked" in given):
            self.values.setdefault(given["name"], []).append(given.get("value", "on"))
        elif tag in ("textarea", "select"):
            self.open = tag, self.values.setdefault(given["name"], [])
        elif tag == "option" and ("selected" in given or not self.open[1]):
            self.open[1][:] = [given["value"]]

    def handle_endtag(self, tag):
        self.is_inside &= tag != "form"
        self.open = None if tag in ("textarea", "select") else self.open

    def handle_data(self, data):
        if self.open and self.open[0] == "textarea":
            self.open[1].append(data.removeprefix("\n").replace("\n", "\r\n"))


class Editor:
    def __init__(self, text="", system="custom"):
        self.gm = Person("gina")
        self.member = self.gm.member = actions.create_campaign(self.gm.user, "Ours", system)
        if text:
            actions.save_game(self.member, text)

    def url(self, route="game-editor", *more):
        return reverse(route, args=[self.member.campaign_id, *more])

    @property
    def draft(self):
        return games.draft_of(self.member)

    def part(self, place):
        return part_at(self.draft.rules.game, place).part

    def page(self, **asked):
        response = self.gm.pages.get(self.url(), asked)
        assert response.status_code == 200
        return response.text

    def form(self, at, add=None, **typed):
        return _Form(self.page(place=at, **({"add": add} if add else {}))).values | typed

    def attempt(self, at, add=None, **typed):
        return self.gm.click(self.url("game-part"), self.form(at, add, **typed))

    def send(self, at, add=None, **typed):
        response = self.attempt(at, add, **typed)
        assert response.status_code == 200, response.text
        return response["HX-Redirect"].removeprefix(self.url())

    def arrange(self, at, **asked):
        return self.gm.click(self.url("game-arrange"), {"place": at, **asked})

    def preview(self, form=None, **asked):
        unsent = urlencode(form or {}, doseq=True)
        return self.gm.click(self.url("game-preview"), {"unsent": unsent, **asked}).text

    def on_sample(self, control, **sent):
        return self.gm.click(self.url("game-sample", control), sent)


@pytest.fixture
def blank(db):
    return Editor()


@pytest.fixture
def editor(db):
    return Editor(GAME)
