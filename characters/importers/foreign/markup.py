"""The HTML of other tools' editors as plain text. An address stays as words, and is never fetched."""

import re
from dataclasses import dataclass
from html import unescape

from characters.importers.foreign.loose import as_text

BLOCKS = {"blockquote", "div", "hr", "ol", "p", "pre", "section", "table", "tr", "ul", "details", "summary"}
BLOCKS |= {
    "article",
    "figure",
    "figcaption",
    "dl",
    "dt",
    "dd",
    "header",
    "footer",
    *(f"h{n}" for n in "123456"),
}
SILENT = {"script", "style"}
OTHERS = (
    "a b big br code col colgroup del em font i img ins li mark meta o:p s small span strike strong sub sup "
    "tbody td tfoot th thead u wbr"
)
# Only real tags, so that "Tom <the Cat>" keeps its words. A parser would be slower on what is not HTML.
NAMES = "|".join(sorted({*BLOCKS, *SILENT, *OTHERS.split()}))
TAG = re.compile(rf"<(/?)({NAMES})(?=[\s/>])([^<>]*)>|<!--[^<>]*-->", re.IGNORECASE)
SECRET = re.compile(r"""class\s*=\s*["'][^"']{0,200}\bsecret\b""")
PICTURE = "🖼"


@dataclass(frozen=True)
class Prose:
    text: str
    secret: str  # what Foundry shows only to a character's owner and the GM


def prose(value: object) -> Prose:
    html = as_text(value).replace("\r\n", "\n").replace("\r", "\n")
    shown: list[str] = []
    secret: list[str] = []
    at, secret_depth, silent, link = 0, 0, False, ""
    for tag in TAG.finditer(html):
        into = secret if secret_depth else shown
        into.append("" if silent else unescape(html[at : tag.start()]))
        at, closes, name, attributes = tag.end(), bool(tag[1]), (tag[2] or "").lower(), tag[3] or ""
        if name in SILENT:
            silent = not closes
        elif name == "a":
            into.append(f" ({link})" if closes and link and link != into[-1].strip() else "")
            link = _attribute(attributes, "href")
        elif name == "section" and (secret_depth or SECRET.search(attributes)):
            secret_depth = max(secret_depth + (-1 if closes else 1), 0)
        into.append(_stands_for(name, attributes, closes=closes))
    (secret if secret_depth else shown).append(unescape(html[at:]))
    return Prose(_tidy(shown), _tidy(secret))


def plain(value: object) -> str:
    return prose(value).text


def line(value: object) -> str:
    return " ".join(plain(value).split())


def _attribute(attributes: str, name: str) -> str:
    found = re.search(rf"""\b{name}\s?=\s?(?:"([^"]*)"|'([^']*)')""", attributes, re.IGNORECASE)
    return unescape(found[1] or found[2] or "") if found else ""


def _stands_for(name: str, attributes: str, *, closes: bool) -> str:
    """A block's edge is a carriage return, so that several of them can count as one."""
    match name:
        case "br":
            return "\n"
        case "li":
            return "\r" if closes else "\r- "
        case "td" | "th":
            return " · " if closes else ""
        case "img":
            address = _attribute(attributes, "src")
            return f" {PICTURE} {'' if address.startswith('data:') else address} "
    return "\r" if name in BLOCKS else ""


def _tidy(pieces: list[str]) -> str:
    blocks = (block.strip().removesuffix(" ·") for block in "".join(pieces).split("\r"))
    lines = (" ".join(each.split()) for each in "\n".join(filter(None, blocks)).split("\n"))
    return re.sub("\n{3,}", "\n\n", "\n".join(lines)).strip()
