import pytest

from journal import actions as journal
from journal.pages.merging import merge
from tests.cast import refusal
from tests.journal.test_links import read, write
from tests.journal.test_pages import everything_sent, route

START = "The fog lifts.\n\nThe ferry is late."


@pytest.fixture
def page(cast):
    return write(cast.gm, "Log", START, gm_text="Kraken", party_writes=True)


def save(person, page, text, seen=START):
    return person.api.patch(route(page), {"text": text, "seen": {"text": seen}})


def undo(cast, person, number):
    return person.api.post(cast.route(f"events/{number}/undo/"))


@pytest.mark.parametrize(
    ("base", "mine", "theirs", "merged"),
    [
        ("a b c", "A b c", "a b C", "A b C"),
        ("a\n\nb", "a\n\nb\n\nmine", "a\n\nb\n\ntheirs", "a\n\nb\n\ntheirs\n\nmine"),
        ("", "mine", "theirs", "theirs\n\nmine"),
        ("", "mine", "mineral", "mineral\n\nmine"),
        ("a.", "a. b. c.", "a. b.", "a. b. c."),
        ("- a\n- c", "- a\n- b\n- c", "- a\n- c\n- d", "- a\n- b\n- c\n- d"),
        ("a\n\nb\n\nc", "a\n\nc", "a\n\nb\n\nc!", "a\n\nc!"),
        ("Ёж спит", "Ёж спит крепко", "Кот спит", "Кот спит крепко"),
        ("a b c.", "A b c. Me.", "a B c. You.", "A B c. You. Me."),
        ("a b", "a x", "a x", "a x"),
    ],
)
def test_edits_of_different_words_merge(base, mine, theirs, merged):
    result = merge(base, mine, theirs)
    assert (result.collisions, result.text()) == ([], merged)


@pytest.mark.parametrize(
    ("base", "mine", "theirs", "both"),
    [
        ("a red door", "a blue door", "a green door", "a green blue door"),
        ("a\n\nb c\n\nd", "a\n\nd", "a\n\nb x c\n\nd", "a\n\nb x c\n\nd"),
        ("[[Old Port]]", "[[New Port]]", "[[Old Fort]]", "[[Old Fort]] [[New Port]]"),
    ],
)
def test_edits_of_the_same_words_collide(base, mine, theirs, both):
    result = merge(base, mine, theirs)
    assert [result.text(keeping) for keeping in ("mine", "theirs", "both")] == [mine, theirs, both]


def test_two_who_start_from_the_same_text_keep_their_words_and_the_gms_part(cast, page):
    save(cast.owner, page, START.replace("fog", "[[Iara Valente|mist]]"))
    reply = save(cast.other, page, START + " Again.").json()
    assert reply["text"] == "The [[Iara Valente|mist]] lifts.\n\nThe ferry is late. Again."
    assert (reply["links"][0]["id"], read(cast.gm, page)["gm_text"]) == (cast.pc.pk, "Kraken")
    for person, tag in (cast.owner, "a"), (cast.other, "b"):
        person.api.patch(route(page), {"tags": [tag], "seen": {"tags": []}})
    assert read(cast.gm, page)["tags"] == ["a", "b"]


def test_a_collision_shows_both_and_saves_nothing(cast, page):
    save(cast.owner, page, START.replace("fog", "mist"))
    theirs = save(cast.gm, page, START.replace("late", "early")).json()["text"]
    late = save(cast.other, page, "The smoke lifts!\n\nThe ferry is late.")
    assert (refusal(late), read(cast.gm, page)["text"]) == ((409, "overtaken"), theirs)
    assert late.json()["collisions"] == [
        {"before": "The ", "mine": "smoke", "theirs": "mist", "after": " lifts!"}
    ]
    assert late.json()["writers"] == ["Olga"]
    assert late.json()["merged"]["mine"] == "The smoke lifts!\n\nThe ferry is early."


def test_players_only_write_and_only_while_it_is_open(cast, page):
    tried = [{"gm_text": "x"}, {"party_writes": False}, {"audience": "gms"}]
    assert [cast.owner.api.patch(route(page), each).status_code for each in tried] == [403] * 3
    assert cast.owner.api.delete(route(page)).status_code == 403
    assert save(cast.spectator, page, "x").status_code == 403
    journal.share_page(cast.gm.member, page.pk, "gms")
    narrowed = cast.last_event
    assert refusal(cast.gm.api.patch(route(page), {"party_writes": True})) == (400, "invalid")
    undo(cast, cast.gm, narrowed)
    assert read(cast.owner, page)["may_write"]
    cast.gm.api.patch(route(page), {"party_writes": False})
    assert save(cast.owner, page, "x").status_code == 403


def test_the_history_says_who_wrote_what_since_it_was_opened(cast):
    page = write(cast.gm, "Log", "Kraken")
    cast.gm.api.patch(route(page), {"text": START, "party_writes": True})
    save(cast.other, page, START.replace("fog", "mist"))
    cast.gm.api.patch(route(page), {"gm_text": "Kraken"})
    (listed,) = cast.owner.api.get(route(page, "versions/")).json()["results"]
    version = cast.owner.api.get(route(page, f"versions/{listed['id']}/")).json()
    assert version["editor"]["name"] == "Otto"
    assert version["changes"] == [{"part": "text", "removed": "fog", "added": "mist"}]
    sent = everything_sent(cast, cast.owner, page)
    assert "<del>fog</del><ins>mist</ins>" in sent
    assert "Kraken" not in sent


def test_undoing_an_old_edit_keeps_later_ones_or_names_the_one_in_the_way(cast, page):
    numbers = []
    for person, old, new in [
        (cast.owner, "fog", "mist"),
        (cast.owner, "late", "early"),
        (cast.other, "early", "sunk"),
        (cast.other, "lifts", "falls"),
    ]:
        text = read(person, page)["text"]
        save(person, page, text.replace(old, new), text)
        numbers.append(cast.last_event)
    assert undo(cast, cast.other, numbers[0]).status_code == 403
    refused = undo(cast, cast.owner, numbers[1]).json()
    assert refused["in_the_way"] == numbers[2]
    assert "· edited” (Otto, " in refused["detail"]
    assert refused["detail"].endswith("Ask the GM to undo that, or edit by hand.")
    undo(cast, cast.owner, numbers[0])
    assert read(cast.gm, page)["text"] == "The fog falls.\n\nThe ferry is sunk."
    for number in numbers[2], numbers[1]:
        undo(cast, cast.gm, number)
    assert read(cast.gm, page)["text"] == "The fog falls.\n\nThe ferry is late."


def test_an_edits_line_says_who_and_for_its_writers_what(cast, page):
    save(cast.other, page, START.replace("fog", "mist"))
    edit, history = cast.last_event, cast.table + "history/"
    words, button = "The <del>fog</del><ins>mist</ins> lifts.", f"/undo/{edit}/"
    people = cast.owner, cast.other, cast.spectator
    lines = [
        each.pages.get(history).text.partition(f'id="event-{edit}"')[2].partition("</p>")[0]
        for each in people
    ]
    assert [(words in each, "Otto" in each) for each in lines] == [(True, True), (True, True), (False, True)]
    assert "last edit: Otto" in cast.owner.pages.get(page.get_absolute_url()).text
    versions = page.get_absolute_url() + "versions/"
    assert [button in each.pages.get(versions).text for each in people] == [False, True, False]
    undo(cast, cast.other, edit)
    assert "/undo/" not in cast.other.pages.get(versions).text
    assert "an edit is undone" in cast.owner.pages.get(history).text


def test_a_gm_is_told_that_a_player_still_reads_their_own_page(cast):
    theirs, own = (write(each, "Note", audience="gms") for each in (cast.owner, cast.gm))
    for tail in "", "edit/":
        sent = [cast.gm.pages.get(each.get_absolute_url() + tail).text for each in (theirs, own)]
        assert ["its author reads it too" in each for each in sent] == [True, False]
