import re

import pytest

from journal.markdown import render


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
