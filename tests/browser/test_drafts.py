"""What is typed keeps its speaker and its audience."""

from playwright.sync_api import expect

from characters import actions as characters
from journal import actions as journal
from journal.models import Draft, Post
from tests.browser.pages import button, field, until_live
from tests.cast import route_of
from tests.table.play import open_scene


def test_a_whisper_stays_one_on_a_second_device(cast, visit, errors):
    errors.allow_status(409)
    gm, scene = cast.gm.member, open_scene(cast).pk
    page = visit(cast.gm, f"/scenes/{scene}/story/")
    words = field(page, "Your post")
    journal.save_draft(gm, scene, "story", "Psst.", character=cast.npc.pk, whisper_to=[cast.owner.member.pk])
    words.fill("The coin is false.")
    words.press("Control+Enter")
    expect(words).to_have_value("Psst.\n\nThe coin is false.")
    expect(page.get_by_label("Olga")).to_be_checked()
    expect(page.get_by_text("Draft saved")).to_be_visible()
    assert not Post.objects.exists()

    # The other device starts afresh, in public. An update must not put its choices under these words.
    journal.save_draft(gm, scene, "story", "")
    journal.write_post(gm, scene, "Rain.")
    expect(page.locator(".post")).to_have_count(1)
    expect(page.get_by_label("Olga")).to_be_checked()

    journal.save_draft(gm, scene, "story", "Run.", whisper_to=[cast.other.member.pk])
    button(page, "Send the whisper").click()
    expect(page.locator("[data-join]")).to_have_count(2)
    page.locator("[data-join]", has_text="Olga").click()
    button(page, "Send the whisper").click()
    expect(page.locator(".post")).to_have_count(2)
    sent = Post.objects.get(text="Run.\n\nPsst.\n\nThe coin is false.")
    assert (sent.character, sent.whisper_to) == (cast.npc, [cast.owner.member.key])


def test_nothing_is_sent_for_a_speaker_who_is_gone(cast, visit):
    gm, scene = cast.gm.member, open_scene(cast).pk
    thread, table = visit(cast.gm, f"/scenes/{scene}/story/"), visit(cast.gm, cast.table)
    forms = [(thread, "#post-text", "Control+Enter"), (table, "#say", "Enter")]
    for page, words, _key in forms:
        page.locator("#speaker").select_option(str(cast.hidden_npc.pk))
        page.locator(words).fill("I am the traitor.")
    characters.delete_character(gm, cast.hidden_npc.pk)
    last_event = cast.last_event
    for page, words, key in forms:
        for _visit in range(2):
            expect(page.locator("#speaker :checked")).to_contain_text("no longer available")
            page.locator(words).press(key)
            expect(page.locator(".refusal")).to_contain_text("Nothing was sent")
            until_live(page.reload() and page)
    assert cast.last_event == last_event
    thread.locator("#speaker").select_option(label="Narrator")
    button(thread, "Post").click()
    expect(thread.locator(".post")).to_contain_text("I am the traitor.")


def test_a_draft_posted_elsewhere_leaves_only_what_was_typed_since(cast, visit, errors):
    errors.allow_status(409)
    gm, scene = cast.gm.member, open_scene(cast).pk
    page = visit(cast.gm, f"/scenes/{scene}/story/")
    words = field(page, "Your post")
    for draft, since in ("Only once.", ""), ("Rain.", "Thunder."):
        words.fill(draft)
        expect(page.get_by_text("Draft saved")).to_be_visible()
        journal.save_draft(gm, scene, "story", "")
        if since:
            words.fill(f"{draft} {since}")
        journal.write_post(gm, scene, draft)
        expect(words).to_have_value(since)
    words.press("Control+Enter")
    expect(page.locator(".post")).to_have_count(3)
    assert Post.objects.latest("number").text == "Thunder."


def test_the_writer_is_asked_once_a_hidden_speaker_is_revealed(cast, visit, errors):
    errors.allow_status(409)
    thread, table = visit(cast.gm, f"/scenes/{open_scene(cast).pk}/story/"), visit(cast.gm, cast.table)
    forms = [(thread, "#post-text", "Control+Enter", ".post"), (table, "#say", "Enter", "#lines")]
    for page, words, _key, _shown in forms:
        page.locator("#speaker").select_option(str(cast.hidden_npc.pk))
        page.locator(words).fill("I am the traitor")
    cast.gm.api.patch(route_of(cast.hidden_npc), {"hidden": False})
    for page, words, key, shown in forms:
        last_event = cast.last_event
        until_live(page.reload() and page)
        page.locator(words).press_sequentially("!")
        page.locator(words).press(key)
        expect(page.locator(".refusal")).to_contain_text("is no longer hidden")
        assert cast.last_event == last_event
        button(page, "Send it all the same").click()
        expect(page.locator(shown)).to_contain_text("I am the traitor")


def test_a_draft_that_is_saved_during_a_reload_is_on_the_new_page(cast, visit):
    page = visit(cast.gm, f"/scenes/{open_scene(cast).pk}/story/")
    with page.expect_request_finished(lambda request: request.url.endswith("/draft/")):
        field(page, "Your post").fill("Rain.")
        page.evaluate("dispatchEvent(new Event('beforeunload'))")
    Draft.objects.get().delete()  # as if the next page had been drawn first
    page.reload()
    expect(field(page, "Your post")).to_have_value("Rain.")
