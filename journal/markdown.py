"""Users' Markdown as HTML that is safe to put in a page."""

import hashlib
import re
import zlib
from collections.abc import Callable
from dataclasses import dataclass
from functools import cache

import nh3
from django.core.cache import cache as rendered
from django.utils.html import escape, linebreaks
from django.utils.safestring import SafeString
from markdown_it import MarkdownIt
from markdown_it.rules_core import StateCore

from journal.markdown_parser import Steps, TooManySteps, counting_parser

BLOCKS = {"p", "br", "hr", "blockquote", "pre", "ul", "ol", "li", "h2", "h3", "h4", "h5", "h6"}
TABLES = {"table", "thead", "tbody", "tr", "th", "td"}
SPANS = {"a", "em", "strong", "s", "code"}

# Past either of these a text would take seconds, so its links and tables are left as they were typed.
MAX_BRACKETS = 2000
MAX_CELLS = 10_000

# Noncharacters, which not even an entity can name. They hold an inset's place while the text is parsed.
AS_WORDS, AS_HTML, END = "\ufdd0", "\ufdd1", "\ufdd2"

# The parser escapes HTML already. This is a second wall, in case it ever lets something through.
_cleaner = nh3.Cleaner(
    tags=BLOCKS | TABLES | SPANS,
    attributes={"a": {"href", "title"}, "ol": {"start"}},
    url_schemes={"http", "https", "mailto"},
    link_rel="nofollow noopener noreferrer",
)


@dataclass(frozen=True)
class Inset:
    """Our own HTML in a user's text, and the words for where no HTML can stand, as in code or in a link."""

    html: SafeString
    words: str


def render(text: str, *, top_heading: int = 3) -> SafeString:
    """`top_heading` is the level that the text's headings start from, under those of the page.

    Each process keeps what it rendered last. That is compressed, because the cache limits only its entries.
    """
    key = f"markdown:{top_heading}:{hashlib.sha256(text.encode()).hexdigest()}"
    if (kept := rendered.get(key)) is not None:
        return SafeString(zlib.decompress(kept).decode())
    html = render_once(text, top_heading=top_heading)
    rendered.set(key, zlib.compress(html.encode(), level=1), timeout=None)
    return html


def render_once(text: str, *, top_heading: int = 3) -> SafeString:
    """Without the cache. A text that takes too many steps is shown as it was typed."""
    is_costly = text.count("[") > MAX_BRACKETS or _most_cells(text) > MAX_CELLS
    parser = _parser("link", "table") if is_costly else _parser()
    try:
        html = parser.render(text, {"top_heading": top_heading, "steps": Steps.allowed_for(text)})
    except TooManySteps:
        return _as_typed(text)
    return SafeString(_cleaner.clean(html))


def render_with(
    text: str, pattern: re.Pattern[str], inset_for: Callable[[re.Match[str]], Inset], *, top_heading: int
) -> SafeString:
    """With an inset in place of each match. Those go in last, so users' own HTML gains no new tags."""
    insets: list[Inset] = []
    made: dict[str, Inset] = {}

    def hold(match: re.Match[str]) -> str:
        if match[0] not in made:
            made[match[0]] = inset_for(match)
        insets.append(made[match[0]])
        return f"{AS_WORDS}{len(insets) - 1}{END}"

    def fill(match: re.Match[str]) -> str:
        if int(match[2]) >= len(insets):  # an autolink's text is decoded, so it can spell a noncharacter
            return ""
        inset = insets[int(match[2])]
        return inset.html if match[1] == AS_HTML else escape(inset.words)

    held = pattern.sub(hold, re.sub(f"[{AS_WORDS}-{END}]", "\ufffd", text))
    return SafeString(
        re.sub(f"([{AS_WORDS}{AS_HTML}])([0-9]{{1,5}}){END}", fill, render(held, top_heading=top_heading))
    )


def _as_typed(text: str) -> SafeString:
    return SafeString(linebreaks(escape(text).replace(AS_WORDS, AS_HTML)))


def _most_cells(text: str) -> int:
    """A short row is padded to its table's width, so a small text can ask for millions of cells."""
    blocks = [re.split("[\r\n]", block) for block in text.split("\n\n") if "|" in block]
    return sum(len(lines) * (1 + max(line.count("|") for line in lines)) for lines in blocks)


def _fit_headings(state: StateCore) -> None:
    """No level is skipped, since a screen reader's user finds their way by them."""
    above: list[str] = []
    for token in state.tokens:
        if token.type == "heading_open":
            above = [*(tag for tag in above if tag < token.tag), token.tag]
        if token.type in ("heading_open", "heading_close"):
            token.tag = f"h{min(state.env['top_heading'] + len(above) - 1, 6)}"


def _place_insets(state: StateCore) -> None:
    for block in state.tokens:
        links = 0
        for token in block.children or ():
            links += {"link_open": 1, "link_close": -1}.get(token.type, 0)
            if token.type == "text" and not links:
                token.content = token.content.replace(AS_WORDS, AS_HTML)


@cache
def _parser(*without: str) -> MarkdownIt:
    # Indented code would catch indented prose. One long reference, used many times, could fill the memory.
    # An image is left as a link to it: loading it would tell its host who is reading.
    parser = counting_parser({"html": False, "breaks": True})
    parser.enable(["strikethrough", "table"]).disable(["code", "reference", "image", *without])
    parser.core.ruler.push("fit_headings", _fit_headings)
    parser.core.ruler.push("place_insets", _place_insets)
    return parser
