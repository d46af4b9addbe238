import pytest
from django.utils import timezone

from campaigns.pictures import read_picture
from journal import actions as journal
from journal.pages.handouts import ON_SCREENS, showing_for
from journal.pages.listing import PageList
from tests.cast import refusal
from tests.characters.pictures import upload
from tests.journal.test_links import read, write
from tests.table.play import undo


def route(page, tail=""):
    return f"/api/v1/pages/{page.pk}/{tail}"


def everything_sent(cast, person, page, query=""):
    paths = [cast.table + tail for tail in ("", "journal/", "history/", "journal/targets/")]
    paths += [page.get_absolute_url() + tail for tail in ("", "handout/", "edit/", "versions/")]
    paths += [f"{page.get_absolute_url()}versions/{each.pk}/" for each in page.versions.all()]
    routes = [cast.route("pages/"), cast.route("events/"), route(page), route(page, "versions/")]
    sent = [person.pages.get(path + query).text for path in paths]
    sent += [person.api.get(path + query).text for path in routes]
    return "".join(sent) + person.api.get(cast.route("search/?q=kraken") + query.replace("?", "&")).text


@pytest.mark.parametrize(
    ("audience", "readers"),
    [
        ("private", "owner"),
        ("gms", "owner gm"),
        ("members", "owner gm other"),
        ("all", "owner gm other spectator"),
    ],
)
def test_a_page_reaches_its_audience_and_nobody_else(cast, audience, readers):
    chosen = [cast.other.member.pk] if audience == "members" else []
    page = write(cast.owner, "Kraken", audience=audience, readers=chosen, tags=["Kraken"])
    journal.edit_page(cast.owner.member, page.pk, {"text": "Kraken"})
    roles = ["owner", "gm", "other", "spectator"]
    told = [role for role in roles if "Kraken" in everything_sent(cast, getattr(cast, role), page)]
    assert told == readers.split()


def test_a_gm_cannot_read_a_private_page_through_its_authors_eyes(cast):
    page = write(cast.owner, "Kraken", audience="private")
    assert "Kraken" not in everything_sent(cast, cast.gm, page, f"?as={cast.owner.member.pk}")


def test_the_gms_part_never_reaches_a_player_even_its_author(cast):
    page = write(cast.owner, "Diary", "Calm seas.")
    before, edited_at = cast.last_event, read(cast.owner, page)["edited_at"]
    for text in "Kraken", "Kraken wakes":
        journal.edit_page(cast.gm.member, page.pk, {"gm_text": text})
    assert (cast.owner.feed(before), read(cast.owner, page)["edited_at"]) == ([], edited_at)
    journal.edit_page(cast.owner.member, page.pk, {"text": "Rough seas."})
    journal.show_page(cast.gm.member, page.pk)
    assert "Kraken" not in everything_sent(cast, cast.owner, page)
    assert "Kraken" not in cast.gm.pages.get(page.get_absolute_url() + "handout/").text
    (version,) = cast.owner.api.get(route(page, "versions/")).json()["results"]
    journal.edit_page(cast.gm.member, page.pk, {"gm_text": "Kraken sleeps"})
    cast.owner.api.post(route(page, f"versions/{version['id']}/restore/"))
    assert [read(cast.gm, page)[key] for key in ("text", "gm_text")] == ["Calm seas.", "Kraken sleeps"]


def test_sharing_a_page_does_not_share_its_past(cast):
    page = write(cast.owner, "Kraken", "Kraken", "private")
    change = {"title": "Fish", "text": "Fish", "audience": "all"}
    assert cast.owner.api.patch(route(page), change).status_code == 200
    assert read(cast.gm, page)["text"] == "Fish"
    assert "Kraken" not in everything_sent(cast, cast.gm, page)


def test_only_its_author_makes_a_page_private_and_no_gm_undoes_that(cast):
    page = write(cast.owner, "Diary")
    assert refusal(cast.gm.api.patch(route(page), {"audience": "private"})) == (403, "not_yours")
    journal.share_page(cast.owner.member, page.pk, "private")
    assert cast.gm.api.post(cast.route(f"events/{cast.last_event}/undo/")).status_code == 404
    assert cast.gm.api.get(route(page)).status_code == 404


def test_a_chosen_member_is_not_told_who_else_reads(cast):
    page = write(cast.gm, "Plot", audience="members", readers=[cast.owner.member.pk, cast.other.member.pk])
    assert [each["name"] for each in read(cast.gm, page)["readers"]] == ["Olga", "Otto"]
    assert read(cast.owner, page)["readers"] == []


def test_restoring_a_version_keeps_what_it_replaces(cast):
    page = write(cast.gm, "First", "One", tags=["a"])
    journal.edit_page(cast.gm.member, page.pk, {"title": "Second", "text": "Two", "tags": []})
    (first,) = cast.gm.api.get(route(page, "versions/")).json()["results"]
    now = cast.gm.api.post(route(page, f"versions/{first['id']}/restore/")).json()
    assert (now["title"], now["text"], now["tags"]) == ("First", "One", ["a"])
    second = cast.gm.api.get(route(page, "versions/")).json()["results"][-1]
    assert cast.gm.api.get(route(page, f"versions/{second['id']}/")).json()["text"] == "Two"


def test_the_second_of_two_editors_is_shown_the_firsts_text(cast):
    page = write(cast.owner, "Diary", "[[Iara Valente]]")
    seen = {"text": "[[Iara Valente]]"}
    assert cast.gm.api.patch(route(page), {"text": "[[Toll captain]]", "seen": seen}).status_code == 200
    late = cast.owner.api.patch(route(page), {"title": "New", "text": "Mine", "seen": seen})
    assert (refusal(late), late.json()["current"]) == ((409, "overtaken"), "[[Toll captain]]")
    assert read(cast.owner, page)["title"] == "Diary"


def test_a_deleted_page_comes_back_with_its_backlinks(cast):
    port = write(cast.gm, "Port")
    notes = write(cast.owner, "Notes", "[[Port]]")
    cast.gm.api.delete(route(port))
    assert (cast.owner.api.get(route(port)).status_code, read(cast.owner, notes)["links"]) == (404, [])
    assert [each["id"] for each in cast.gm.api.get(cast.route("pages/?deleted=true")).json()["results"]] == [
        port.pk
    ]
    undo(cast, cast.last_event)
    assert read(cast.owner, port)["backlinks"] == [{"id": notes.pk, "title": "Notes"}]


def test_a_picture_is_served_only_to_those_who_read_the_part_that_it_is_in(cast):
    page = write(cast.gm, "Map")
    added = journal.add_picture(cast.gm.member, page.pk, read_picture(upload()))
    url, statuses = f"/pages/{page.pk}/pictures/{added.key}/", []
    for change in {}, {"gm_text": added.markdown}, {"text": added.markdown}, {"text": ""}:
        journal.edit_page(cast.gm.member, page.pk, change)
        statuses.append(cast.owner.pages.get(url).status_code)
    assert statuses == [404, 404, 200, 404]
    assert f'<img src="{url}"' in read(cast.gm, page)["gm_html"]
    assert "<img" not in read(cast.owner, write(cast.owner, "Thief", added.markdown))["html"]


def test_a_handout_is_on_screens_for_a_while_and_undo_makes_it_secret_again(cast):
    page, player = write(cast.gm, "Letter", audience="gms"), cast.owner.member

    def showing():
        player.campaign.refresh_from_db()
        found = showing_for(player)
        return found and found.page_id

    journal.show_page(cast.gm.member, page.pk)
    assert (showing(), read(cast.owner, page)["audience"]) == (page.pk, "all")
    undo(cast, cast.last_event)
    assert (showing(), cast.owner.api.get(route(page)).status_code) == (None, 404)
    journal.show_page(cast.gm.member, page.pk)
    cast.campaign.events.update(at=timezone.now() - ON_SCREENS)
    assert showing() is None
    assert "Letter" in cast.owner.pages.get(cast.table).text


def test_pages_are_shelved_by_title_and_tag_whatever_the_case_and_accents(cast):
    for title, tags in ("Zebra", ["Place", "place"]), ("Árvore", ["place", "lore"]), ("bosque", []):
        write(cast.gm, title, tags=tags)
    assert [page.title for page in PageList(cast.owner.member).pages] == ["Árvore", "bosque", "Zebra"]
    shelf = PageList(cast.owner.member, "PLACE")
    assert [page.title for page in shelf.pages] == ["Árvore", "Zebra"]
    assert [(tag.name, tag.count, tag.chosen) for tag in shelf.tags] == [
        ("lore", 1, False),
        ("place", 2, True),
    ]


def test_search_finds_a_page_by_title_text_or_tag(cast):
    write(cast.gm, "Notes", "Os **dragões** de [[Iara Valente]]", tags=["крепость"])
    write(cast.gm, "Dragão")
    found = {
        words: [
            each["title"]
            for each in cast.owner.api.get(cast.route("search/"), {"q": words}).json()["results"]
        ]
        for words in ("dragao", "крепости", "iara dragao", cast.pc.key)
    }
    assert list(found.values()) == [["Dragão", "Notes"], ["Notes"], ["Notes"], []]


def test_a_ticked_reader_who_has_left_is_refused(cast):
    page = write(cast.gm, "Plot", audience="gms")
    form = {"audience": "members", **{f"reader-{each.member.pk}": "on" for each in (cast.owner, cast.other)}}
    cast.gm.api.delete(cast.route(f"members/{cast.other.member.pk}/"))
    assert cast.gm.click(page.get_absolute_url() + "share/", form).status_code == 400
