import re

import pytest
from django.core.cache import cache
from django.db import connection

from journal import actions, markdown
from journal.markdown import render
from journal.markdown_parser import MAX_STEPS, Steps
from tests.table.play import open_scene


def test_prose_keeps_its_lines_and_its_marks():
    html = render("    She *ran*,\nand **fell** ~~twice~~.\n\n> Ой\n\n[map](https://example.org/a)")
    assert "<p>She <em>ran</em>,<br>\nand <strong>fell</strong> <s>twice</s>.</p>" in html
    assert "<blockquote>\n<p>Ой</p>" in html
    assert '<a href="https://example.org/a" rel="nofollow noopener noreferrer">map</a>' in html


@pytest.mark.parametrize(
    "text",
    [
        "<script>alert(1)</script>",
        '<img src=x onerror="alert(1)">',
        '<a hx-post="/sign-out/" hx-trigger="load">x</a>',
        "[x](javascript:alert(1))",
        "[x](JaVa&#115;cript:alert(1))",
        "[x](data:image/png;base64,AAAA)",
        "<javascript:alert(1)>",
        '```" onclick="alert(1)\nx\n```',
        "| a |\n|:-:|\n| b |",
    ],
)
def test_no_text_becomes_markup_that_acts(text):
    tags = re.findall("<[^>]*>", render(text))
    plain = '</?(p|a|pre|code|table|thead|tbody|tr|th|td)>|<a rel="[a-z ]*">'
    assert [tag for tag in tags if not re.fullmatch(plain, tag)] == []


def test_an_image_is_only_a_link():
    html = render("![the map](https://example.org/map.png)")
    assert "<img" not in html
    assert 'href="https://example.org/map.png"' in html


def test_headings_fit_under_the_page_and_skip_no_level():
    text = "### a\n###### b\n# c\n## d"
    assert re.findall("<(h.)>", render(text)) == ["h3", "h4", "h3", "h4"]
    assert re.findall("<(h.)>", render(text, top_heading=2)) == ["h2", "h3", "h2", "h3"]


@pytest.mark.parametrize(
    "text",
    [
        "|a" * 250 + "\n" + "|-" * 250 + "\n" + "a\n" * 250,
        f"[a]: https://example.org/{'x' * 2000}\n\n" + "[a]" * 500,
        ">" * 5000,
    ],
    ids=["padded table", "reference", "nesting"],
)
def test_a_small_text_cannot_make_a_huge_page(text):
    assert len(render(text)) < 5 * len(text)


@pytest.mark.parametrize(
    "text",
    [
        ">" * 16 + "word\n" + "word\n" * 9000,
        ">#\nword\n" * 2000,
        ">#\nword\n" * 20 + ">word\n" * 8000,
        "[" * 15 + "word*" * 9000,
    ],
    ids=["lazy lines", "quotations cut short", "the same before a long one", "open brackets"],
)
def test_a_text_that_takes_too_many_steps_is_shown_as_typed(text):
    assert Steps.allowed_for(text).left <= MAX_STEPS
    html = render(text + "<i>*end*")
    assert html.count("word") == text.count("word")
    assert html.endswith("&lt;i&gt;*end*</p>")


def test_the_longest_list_is_still_a_list():
    assert render("- an item\n" * 5000).count("<li>") == 5000


@pytest.mark.parametrize("mark", [">", "- ", "> 1. "])
def test_no_word_is_lost_to_deep_nesting(mark):
    html = render(f"{mark * 30}deep\n\n*after*")
    assert "deep" in html
    assert "<em>after</em>" in html


def test_a_page_shown_as_typed_keeps_its_links(cast):
    page = actions.create_page(cast.gm.member, "Quay", text=">#\nb\n" * 2000 + "[[Iara Valente]]")
    html = cast.gm.api.get(f"/api/v1/pages/{page.pk}/").json()["html"]
    assert html.endswith(f'b<br><a class="link" href="/characters/{cast.pc.pk}/">Iara Valente</a></p>')


@pytest.fixture
def parsed(monkeypatch, cast):
    """Each text that is parsed, and "lock" each time that a campaign is locked."""
    texts, render_once = [], markdown.render_once

    def note_lock(execute, sql, *more):
        if "FOR NO KEY UPDATE" in sql:
            texts.append("lock")
        return execute(sql, *more)

    cache.clear()
    monkeypatch.setattr(
        markdown, "render_once", lambda text, **how: texts.append(text) or render_once(text, **how)
    )
    with connection.execute_wrapper(note_lock):
        yield texts


@pytest.mark.parametrize("headers", [{}, {"If-Match": "*"}])
def test_no_text_is_parsed_under_the_lock(cast, parsed, headers):
    def write(method, path, body=None):
        cache.clear()
        parsed.clear()
        reply = method(path, body, headers=headers)
        assert reply.status_code in (200, 201)
        assert parsed[0] != "lock"
        assert set(parsed[parsed.index("lock") :]) == {"lock"}
        return reply.json()

    api = cast.gm.api
    post = write(api.post, f"/api/v1/scenes/{open_scene(cast).pk}/posts/", {"text": "One"})
    write(api.patch, f"/api/v1/posts/{post['id']}/", {"text": "Two\r\nlines"})
    made = write(api.post, cast.route("pages/"), {"title": "Quay", "text": "[[Quay]]", "gm_text": "Rats"})
    page = f"/api/v1/pages/{made['id']}/"
    write(api.patch, page, {"text": "See [[Iara Valente|her]]"})
    write(api.post, page + "show/")
    write(api.post, f"{page}versions/{api.get(page + 'versions/').json()['results'][0]['id']}/restore/")
    api.delete(page)
    write(api.post, page + "restore/")


def test_a_page_is_parsed_once_for_all_its_readers_and_searches(cast, parsed):
    page = actions.create_page(cast.gm.member, "Quay", audience="all", text="*Fog* on [[Toll captain]]")
    for person in cast.gm, cast.owner, cast.spectator:
        assert "<em>Fog</em>" in person.pages.get(page.get_absolute_url()).text
        assert "<mark>Fog</mark>" in person.pages.get(cast.table + "search/", {"q": "fog"}).text
    assert len([text for text in parsed if "Fog" in text]) == 1
