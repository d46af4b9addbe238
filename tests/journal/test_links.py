from characters import actions as characters
from journal import actions as journal
from tests.cast import HIDDEN_NAME, page_of


def write(person, title, text="", audience="all", **more):
    return journal.create_page(person.member, title, audience=audience, text=text, **more)


def read(person, page):
    return person.api.get(f"/api/v1/pages/{page.pk}/").json()


def links(person, page):
    return [(each["kind"], each["id"]) for each in read(person, page)["links"]]


def test_links_lead_to_pages_characters_and_scenes_and_survive_their_renaming(cast, scene):
    port = write(cast.gm, "Port")
    page = write(cast.gm, "Notes", "[[port]], [[Iara Valente|the pilot]], [[The toll bridge]]")
    targets = [("page", port.pk), ("character", cast.pc.pk), ("scene", scene.pk)]
    assert links(cast.owner, page) == targets
    journal.edit_page(cast.gm.member, port.pk, {"title": "Porto Velho"})
    characters.rename(cast.gm.member, cast.pc.pk, "Iara Sombra")
    now = read(cast.owner, page)
    assert now["text"] == "[[Porto Velho]], [[Iara Sombra|the pilot]], [[The toll bridge]]"
    assert f'href="/pages/{port.pk}/">Porto Velho</a>' in now["html"]
    write(cast.gm, "Port")
    assert links(cast.owner, page) == targets


def test_a_link_to_nothing_offers_the_page_and_leads_to_it_once_it_is_made(cast):
    page = write(cast.owner, "Notes", "See [[Ёлки]].")
    assert "journal/new/?title=" in read(cast.owner, page)["html"]
    assert read(cast.other, page)["html"] == "<p>See Ёлки.</p>\n"
    made = write(cast.gm, "елки")
    assert links(cast.other, page) == [("page", made.pk)]
    assert read(cast.other, made)["backlinks"] == [{"id": page.pk, "title": "Notes"}]


def test_namesakes_are_told_apart_by_what_completion_writes(cast):
    write(cast.gm, "Toll captain")
    found = cast.owner.api.get(cast.route("link-targets/"), {"q": "CAPT"}).json()["results"]
    assert [each["target"]["kind"] for each in found] == ["page", "character"]
    page = write(cast.owner, "Notes", f"[[{found[1]['handle']}]]")
    assert links(cast.owner, page) == [("character", cast.npc.pk)]
    assert ">Toll captain</a>" in read(cast.owner, page)["html"]


def test_a_link_to_a_secret_reads_as_plain_words_until_it_is_revealed(cast):
    page = write(cast.gm, "Rumours", f"Beware [[{HIDDEN_NAME}|the stranger]] and [[Nobody|the other]].")
    seen = read(cast.owner, page)
    assert (seen["text"], seen["html"], seen["links"]) == (
        "Beware [[the stranger]] and [[the other]].",
        "<p>Beware the stranger and the other.</p>\n",
        [],
    )
    assert cast.owner.api.get(cast.route("link-targets/"), {"q": "Zeb"}).json()["results"] == []
    characters.set_hidden(cast.gm.member, cast.hidden_npc.pk, False)
    assert links(cast.owner, page) == [("character", cast.hidden_npc.pk)]


def test_a_secret_that_is_renamed_keeps_its_new_name_from_readers(cast):
    page = write(cast.gm, "Rumours", f"[[{HIDDEN_NAME}]]")
    assert "Readers who may not follow" in cast.gm.pages.get(page.get_absolute_url()).text
    characters.rename(cast.gm.member, cast.hidden_npc.pk, "The king")
    journal.edit_page(cast.gm.member, page.pk, {"text": read(cast.gm, page)["text"] + "!"})
    assert (read(cast.gm, page)["text"], read(cast.owner, page)["text"]) == (
        "[[The king]]!",
        f"[[{HIDDEN_NAME}]]!",
    )


def test_an_author_who_cannot_follow_a_link_does_not_break_it(cast):
    page = write(cast.owner, "Diary")
    journal.edit_page(cast.gm.member, page.pk, {"text": f"[[{HIDDEN_NAME}|someone]] watches"})
    mine = read(cast.owner, page)["text"]
    assert mine == "[[someone]] watches"
    journal.edit_page(cast.owner.member, page.pk, {"text": mine + " me"}, {"text": mine})
    assert links(cast.gm, page) == [("character", cast.hidden_npc.pk)]


def test_backlinks_come_only_from_what_the_reader_may_read(cast, scene):
    write(cast.gm, "Open book", "[[Iara Valente]] at [[The toll bridge]]")
    write(cast.gm, "Margin", gm_text="[[Iara Valente]]")
    write(cast.gm, "Plot", "[[Iara Valente]]", "gms")

    def named(person, path):
        shown = person.pages.get(path).text
        return [title for title in ("Open book", "Margin", "Plot") if title in shown]

    assert named(cast.gm, page_of(cast.pc)) == ["Open book", "Margin", "Plot"]
    assert named(cast.owner, page_of(cast.pc)) == named(cast.gm, scene.get_absolute_url()) == ["Open book"]


def test_names_and_labels_stay_text(cast):
    evil = '<img src=x onerror="1">'
    write(cast.gm, evil)
    text = f'[[{evil}]] [[Notes|{evil}]] `[[Notes]]` [a](http://a.example "[[{evil}]]") [[{cast.pc.key}|x|y]]'
    page = write(cast.gm, "Notes", text)
    html = read(cast.owner, page)["html"]
    assert "<img" not in html
    assert "<code>Notes</code>" in html
    assert [kind for kind, _id in links(cast.owner, page)] == ["page", "page"]


def warns(person, page):
    return 'id="named-secrets"' in person.pages.get(page.get_absolute_url()).text


def test_a_handout_that_was_shown_is_no_secret_name(cast, scene):
    # A hidden namesake comes first among the link's targets, but every reader has one to follow.
    notes = write(cast.gm, "Notes", f"[[{HIDDEN_NAME}]] and [[Letter]]")
    for title in HIDDEN_NAME, "Letter":
        handout = write(cast.gm, title, audience="gms")
        assert warns(cast.gm, notes)
        journal.show_page(cast.gm.member, handout.pk)
    assert not warns(cast.gm, notes)
    journal.write_post(cast.gm.member, scene.pk, "Read [[Letter]].")
    assert 'class="warning' not in cast.gm.pages.get(f"/scenes/{scene.pk}/story/").text


def test_a_name_is_no_secret_where_every_chosen_reader_knows_it(cast):
    olga, otto = cast.owner.member.pk, cast.other.member.pk
    write(cast.gm, "Letter", audience="members", readers=[olga])
    notes = write(cast.gm, "Notes", "[[Letter]]", "members", readers=[olga])
    assert not warns(cast.gm, notes)
    journal.share_page(cast.gm.member, notes.pk, "members", [olga, otto])
    assert warns(cast.gm, notes)


def test_the_gm_is_warned_of_a_secret_name_before_showing_or_sharing_it(cast):
    url = write(cast.gm, "Letter", f"[[{HIDDEN_NAME}]]", "gms").get_absolute_url()
    assert f'hx-confirm="Everyone will read these secret names: {HIDDEN_NAME}.' in cast.gm.pages.get(url).text
    assert f"still read their words: {HIDDEN_NAME}." in cast.gm.pages.get(url + "share/").text
    characters.set_hidden(cast.gm.member, cast.hidden_npc.pk, False)
    assert "secret names" not in cast.gm.pages.get(url).text
