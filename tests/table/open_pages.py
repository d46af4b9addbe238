"""An open page without a browser or a server: it takes its socket's messages as static/js/regions.js does."""

import re
from html.parser import HTMLParser
from urllib.parse import parse_qsl, urlsplit

from django.test import override_settings

from campaigns.live.delivery import PendingUpdate, Reader, prepare
from destino.web.site import SOCKETS

VOID = {"input", "img", "meta", "link", "br", "hr"}
NO_CACHE = {"BACKEND": "django.core.cache.backends.dummy.DummyCache"}
UNCACHED = override_settings(CACHES={"default": NO_CACHE, "template_fragments": NO_CACHE})


class Element:
    def __init__(self, tag, attributes):
        self.tag, self.attributes, self.children = tag, attributes, []

    def walk(self):
        yield self
        for child in self.children:
            if isinstance(child, Element):
                yield from child.walk()

    def find(self, element_id):
        return next((each for each in self.walk() if each.attributes.get("id") == element_id), None)

    def become(self, other):
        vars(self).update(vars(other))

    def flat(self):
        inside = (each.flat() if isinstance(each, Element) else [each] for each in self.children)
        return [
            f"<{self.tag} {self.attributes}>",
            *(line for lines in inside for line in lines),
            f"</{self.tag}>",
        ]


class Tree(HTMLParser):
    def __init__(self, html):
        super().__init__()
        self.open = [Element("", {})]
        self.feed(html)
        [self.root] = self.open

    def handle_starttag(self, tag, attributes):
        self.open[-1].children.append(element := Element(tag, dict(attributes)))
        if element.attributes.get("name") in ("csrfmiddlewaretoken", "once"):  # they differ with each load
            del element.attributes["value"]
        self.open.append(element) if tag not in VOID else None

    def handle_endtag(self, tag):
        assert tag in VOID or self.open.pop().tag == tag

    def handle_data(self, data):
        if text := " ".join(data.split()):
            self.open[-1].children.append(text)


class OpenPage:
    def __init__(self, person, path):
        self.person, self.path = person, path
        self.received, self.fetches = [], 0
        self.load()

    def fetch(self):
        """With nothing taken from the cache, so that a key which lacks something shows as a difference."""
        with UNCACHED:
            response = self.person.pages.get(self.path)
        self.received.append(response.text)
        return Tree(response.text).root if response.status_code == 200 else None

    def load(self):
        self.root = self.fetch()
        if self.root is None:
            return
        url, member = urlsplit(self.root.find("socket").attributes["data-path"]), self.person.member
        after = self.root.find("page").attributes["data-after"]
        self.reader = Reader(
            campaign_id=member.campaign_id,
            member_id=member.pk,
            user_id=member.user_id,
            identify=lambda: member.user,
            screen=next(screen for pattern, screen in SOCKETS.items() if re.fullmatch(pattern, url.path)),
            query=dict(parse_qsl(url.query), after=after),
            cursor=int(after),
            language="en",
            time_zone="UTC",
            is_page=True,
        )

    def take(self, message):
        self.received.append(message)
        *swaps, news = Tree(message).root.children
        if news.attributes["data-stale"]:
            self.fetches += 1
            return self.load()
        for swap in swaps:
            [fresh], (style, target_id) = swap.children, swap.attributes["hx-swap-oob"].split(":#")
            if target := self.root.find(target_id):
                for each in [each for each in fresh.walk() if "data-same" in each.attributes]:
                    each.become(target.find(each.attributes["data-same"]))
                _add_line(target, fresh) if style == "log" else target.become(fresh)
        return None

    def both(self):
        """As it stands, and as a fresh load has it. An open log keeps lines that a fresh one leaves out."""
        fresh = self.fetch()
        if fresh is None or self.root is None:
            return [each and each.flat() for each in (self.root, fresh)]
        if lines := fresh.find("lines"):
            own = self.root.find("lines")
            earlier = [each for each in lines.children if each.tag == "a"]
            if earlier:
                own.children = [*earlier, *own.children[1 - len(lines.children) :]]
                self.reader.shown.forget("lines")
        return [
            [*each.find("document-title").flat(), *each.find("main").flat()] for each in (self.root, fresh)
        ]


def _add_line(lines, line):
    others = [each for each in lines.children if each.attributes["id"] != line.attributes["id"]]
    lines.children = sorted([*others, line], key=lambda each: int(each.attributes.get("data-number", 0)))


def deliver(pages, in_hand=None):
    """As the server does after a commit. Gives each page's messages."""
    for page in pages:
        if page.root is None:  # it was refused, and its user tries again
            page.load()
    pages = [page for page in pages if page.root]
    pending = [PendingUpdate(page.reader, presence_changed=False, must_identify=False) for page in pages]
    sent = dict(zip(pages, prepare(pages[0].reader.campaign_id, pending, in_hand), strict=True))
    for page, outgoing in sent.items():
        page.reader.cursor = outgoing.cursor
        for message in outgoing.messages:
            page.take(message)
    return {page: "".join(outgoing.messages) for page, outgoing in sent.items()}
