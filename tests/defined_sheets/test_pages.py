"""Every kind of field on the sheet, on the card and in the API: live, and with undo."""

import re
from fractions import Fraction
from html import unescape

import pytest
from django.template.loader import render_to_string
from django.utils.html import strip_tags

from characters import actions
from rules.odds import Odds, OutcomeOdds
from tests.cast import page_of, route_of
from tests.table.open_pages import OpenPage, deliver
from tests.table.play import fight, undo

EDITS = {
    "calling": ("Pilot", "Wreck diver Pilot"),
    "origin": ("coast", "Marshlands Coast"),
    "level": (3, "0 3"),
    "luck": (8, "d6 d8"),
    "deprived": (True, "No Yes"),
    "stats": ({"str": 12}, "Strength: 16 12"),
    "manners": ({"bold": 2}, "Bold: 0 +2"),
    "actions": ({"hunt": 0}, "Hunt: 2 0"),
    "lores": ({"herbs": 1}, "Herbs: +1"),
    "gear": ([{"name": "Gaff", "protects": 1}], "Gaff"),
    "hp": (6, "−1 (7 → 6)"),
    "stress": ({"1": True}, "+1 (0 → 1)"),
    "doom": ({"3": True}, "+1 (2 → 3)"),
    "harm": ({"light": {"text": "Cut hand"}}, "Light: Cut hand"),
    "wounds": ("D", "Wounds Deep"),
    "sheet_type": ("crew", "Hero Crew"),
}


def words_in(html):
    return " ".join(unescape(strip_tags(html)).split())


def card_of(cast, person, character):
    html = person.pages.get(cast.table).text
    return re.search(rf'<article[^>]* id="character-{character.pk}".*?</article>', html, re.DOTALL)[0]


def test_each_change_reaches_open_pages_is_told_and_is_undone(cast):
    pages = [OpenPage(cast.owner, cast.table), OpenPage(cast.other, page_of(cast.pc))]
    before, edits = cast.gm.api.get(route_of(cast.pc)).json(), []
    for key, (change, _line) in EDITS.items():
        if key == "sheet_type":
            history = words_in(cast.other.pages.get(page_of(cast.pc, "history/")).text)
            assert [line for _change, line in EDITS.values() if line not in history] == ["Hero Crew"]
        actions.edit_sheet(cast.gm.member, cast.pc.pk, {key: change})
        edits.append(cast.last_event)
        deliver(pages)
        # A gauge may be sent alone, and a type changes which fields there are.
        for page in pages if key in ("gear", "hp", "stress", "doom", "wounds", "sheet_type") else ():
            live, fresh = page.both()
            assert live == fresh, key
            assert not page.fetches
    for number in reversed(edits):
        undo(cast, number)
    assert cast.gm.api.get(route_of(cast.pc)).json() == before


def test_a_card_shows_what_the_game_puts_on_it(cast):
    patch = {key: EDITS[key][0] for key in ("deprived", "harm", "wounds")}
    actions.edit_sheet(cast.owner.member, cast.pc.pk, patch)
    for person in cast.owner, cast.spectator:
        card = card_of(cast, person, cast.pc)
        shown = ["Deprived", "Calling Wreck diver", "Origin Marshlands", "Level 0", "Luck d6", "Defence 13"]
        shown += ["Strength +3", "Boarding axe d8", "Light Cut hand", "Bruised", "Hit points", "Moves 1"]
        assert [each for each in shown if each not in words_in(card)] == []
        assert 'aria-label="2 of 6"' in card
        assert not re.search("Dead|Coin|Renown", card)
    assert "the sea asks one of you" in card_of(cast, cast.owner, cast.pc)


def test_a_number_says_how_it_came_about(cast):
    fields = {
        each["key"]: each for each in cast.other.api.get(route_of(cast.pc, "fields/")).json()["results"]
    }
    page = words_in(cast.other.pages.get(page_of(cast.pc)).text)
    for key, why in {
        "defence": "10 + Dexterity bonus (1) + Armour (2)",
        "hp": "6 + Strength bonus (3)",
        "stress": "4 + Willpower bonus (−1)",
    }.items():
        assert fields[key]["why"] == why
        assert why in page
    assert "Strength 16 +3" in page
    assert fields["stats"]["worths"] == {"str": 3, "dex": 1, "wil": -1}
    assert list(fields["skills"]["worths"].values()) == [2]
    assert (fields["doom"]["why"], fields["doom"]["clock"], fields["level"]["gm_sets"]) == ("", True, True)


@pytest.mark.parametrize("path", [page_of, None], ids=["sheet", "card"])
def test_a_click_opens_its_roll_with_it_chosen(cast, path):
    html = cast.owner.pages.get(path(cast.pc) if path else cast.table).text
    links = dict(re.findall(r'hx-get="(/characters/[0-9]+/moves/\w+/\?trait=([^"&]+))', html))
    on_card = {"str", "dex", "wil", "luck", "nerve", "Boarding%20axe", "Mail"}
    assert set(links.values()) == on_card | ({"hunt", "sway", "Rigging"} if path else set())
    for link, trait in links.items():
        assert f'<option value="{trait.replace("%20", " ")}" selected>' in cast.owner.pages.get(link).text


def test_a_clock_is_turned_on_its_dial(cast):
    def keys():
        page = cast.owner.pages.get(page_of(cast.pc)).text
        return re.findall(r'hx-post="([^"]*/doom/[^"]*)" name="box" value="([0-9]*)"', page)

    [(url, last), (_url, free)] = keys()
    assert (last, free) == ("2", "3")
    cast.owner.click(url, {"box": free, "marked": "on"})
    assert [box for _url, box in keys()] == ["3", "4"]


def test_paper_has_every_kind(cast):
    html = cast.owner.pages.get(page_of(cast.pc, "print/")).text
    shown = [
        "Hero",
        "Origin Marshlands",
        "Strength 16 +3",
        "Defence 13",
        "Boarding axe d8",
        "Hit points 9 / 9",
    ]
    assert [each for each in [*shown, "free for anyone to copy"] if each not in words_in(html)] == []
    assert html.count('class="wedge marked"') == 2


@pytest.mark.parametrize("words", ["marshlands", "diver", "tides", "crossing"])
def test_search_finds_choices_texts_traits_and_rows(cast, words):
    hits = cast.other.api.get(cast.route("search/"), {"q": words}).json()["results"]
    assert [each["title"] for each in hits] == ["Iara Valente"]


def test_the_gm_has_the_games_name(cast):
    fight(cast, cast.hidden_npc, cast.pc)
    table = words_in(cast.owner.pages.get(cast.table).text)
    assert "Waiting for: Warden" in table
    assert "Gina, away Warden" in table
    for person in cast.gm, cast.owner:
        assert "Warden" in person.pages.get(f"{cast.table}people/").text
    assert "Смотритель" in cast.owner.pages.get(cast.table, headers={"Accept-Language": "ru"}).text


def test_the_odds_name_each_outcome(cast):
    dialog = words_in(cast.owner.pages.get(page_of(cast.pc, "moves/test/?trait=dex")).text)
    assert "Full success 28% Success at a cost 44% Miss 28%" in dialog
    odds = cast.owner.api.post(route_of(cast.pc, "moves/test/odds/"), {"inputs": {"using": "dex"}}).json()
    assert (odds["outcomes"]["partial"], odds["why_none"]) == (pytest.approx(16 / 36), "")


def test_odds_with_no_totals_draw_no_chart():
    def drawn(odds):
        return render_to_string("scenes/odds.html", {"odds": odds, "bars": []})

    assert words_in(drawn(Odds({}, why_none="Too many dice."))) == "Too many dice."
    html = drawn(Odds({}, outcomes=(OutcomeOdds("hit", "Hit", "good", Fraction(1, 4)),)))
    assert (words_in(html), 'width="25%"' in html, "chart" in html) == ("Hit 25%", True, False)
