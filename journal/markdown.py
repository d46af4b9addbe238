"""Users' Markdown as HTML that is safe to put in a page."""

import nh3
from django.utils.safestring import SafeString
from markdown_it import MarkdownIt
from markdown_it.rules_core import StateCore

BLOCKS = {"p", "br", "hr", "blockquote", "pre", "ul", "ol", "li", "h2", "h3", "h4", "h5", "h6"}
TABLES = {"table", "thead", "tbody", "tr", "th", "td"}
SPANS = {"a", "em", "strong", "s", "code"}

# The parser escapes HTML already. This is a second wall, in case it ever lets something through.
_cleaner = nh3.Cleaner(
    tags=BLOCKS | TABLES | SPANS,
    attributes={"a": {"href", "title"}, "ol": {"start"}},
    url_schemes={"http", "https", "mailto"},
    link_rel="nofollow noopener noreferrer",
)


def render(text: str, *, top_heading: int = 3) -> SafeString:
    """`top_heading` is the level that the text's headings start from, under those of the page."""
    return SafeString(_cleaner.clean(_parser.render(text, {"top_heading": top_heading})))


def _fit_headings(state: StateCore) -> None:
    """No level is skipped, since a screen reader's user finds their way by them."""
    above: list[str] = []
    for token in state.tokens:
        if token.type == "heading_open":
            above = [*(tag for tag in above if tag < token.tag), token.tag]
        if token.type in ("heading_open", "heading_close"):
            token.tag = f"h{min(state.env['top_heading'] + len(above) - 1, 6)}"


# Indented code would catch indented prose. One long reference, used many times, could fill the memory.
# An image is left as a link to it: loading it would tell its host who is reading.
_parser = MarkdownIt("commonmark", {"html": False, "breaks": True, "maxNesting": 10})
_parser.enable(["strikethrough", "table"]).disable(["code", "reference", "image"])
_parser.core.ruler.push("fit_headings", _fit_headings)
