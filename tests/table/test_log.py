import re

from campaigns import log, log_pages
from campaigns.writing import locked
from journal.actions import say


def test_the_feed_goes_on_past_a_batch_that_holds_only_secrets(cast):
    # With batches of the real size: a prepared query would keep a patched one for every later test.
    start, last = cast.last_event, 2 * log.BATCH
    with locked(cast.gm.member):
        for line in range(last + 1):
            say(cast.gm.member, str(line), hidden=0 < line < last)
    second = cast.owner.api.get(cast.route(f"events/?after={start + log.BATCH}")).json()
    assert (second["results"], bool(second["next"])) == ([], True)
    assert [event["data"]["text"] for event in cast.owner.feed(start)] == ["0", str(last)]
    assert cast.owner.api.get(cast.route(f"events/?after={cast.last_event}")).json() == {
        "results": [],
        "next": None,
    }


def test_earlier_pages_of_the_log_hold_each_line_once(cast, monkeypatch):
    monkeypatch.setattr(log_pages, "PAGE", 4)
    for line in range(20):
        say(cast.gm.member, f"line-{line}", hidden=line % 2 == 1)
    page, lines = cast.owner.pages.get(cast.table).text, []
    while True:
        lines = re.findall(r"line-(\d+)", page) + lines
        if not (earlier := re.search(r"log/\?before=\d+", page)):
            break
        page = cast.owner.pages.get(cast.table + earlier[0]).text
    assert lines == [str(line) for line in range(0, 20, 2)]


def test_chat_stays_text(cast):
    cast.spectator.click(f"{cast.table}send/", {"text": "<b>x</b> =1+1"})
    assert "&lt;b&gt;x&lt;/b&gt; =1+1" in cast.gm.pages.get(cast.table).text
