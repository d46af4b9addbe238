"""Each kind of thing as one member may read it. Nothing else is searched, so a secret cannot even match."""

from collections.abc import Iterator
from itertools import islice

from django.db.models import F

from campaigns.models import Member
from characters.access import characters_for
from counters.access import counters_for
from counters.visible import VisibleCounter
from journal.models import Page, Post
from journal.pages.reading import plain_words, without_insets
from journal.pages.targets import Directory
from journal.search.hits import Hit, joined
from journal.search.matching import Query
from rules.refusals import NotFound
from scenes.access import scenes_for, seen_among

CHECKED_AT_ONCE = 25


def pages(member: Member, query: Query, after: int | None = None, limit: int | None = None) -> Iterator[Hit]:
    """Those whose title matches, then the others, each the last edited first."""
    directory, parts = Directory(member), ["text", "gm_text"] if member.is_gm else ["text"]
    for each in islice(_matching(directory, query, parts, after), limit):
        text = joined([*(plain_words(directory, getattr(each, part), part) for part in parts), *each.tags])
        yield Hit("page", each.pk, each.title, text, each.get_absolute_url(), each.is_secret)


def _matching(directory: Directory, query: Query, parts: list[str], after: int | None) -> Iterator[Page]:
    """A candidate is read as this member reads it, since it may have matched by a name behind a link."""
    candidates = _candidates(directory.member, query, after)
    for at in range(0, len(candidates), CHECKED_AT_ONCE):
        ids = candidates[at : at + CHECKED_AT_ONCE]
        loaded = Page.objects.visible_to(directory.member).filter(pk__in=ids)
        batch = sorted(loaded, key=lambda page: ids.index(page.pk))
        texts = [
            joined(
                [page.title, *page.tags, *(without_insets(directory, getattr(page, part)) for part in parts)]
            )
            for page in batch
        ]
        yield from (batch[found] for found in sorted(query.among(texts)))


def _candidates(member: Member, query: Query, after: int | None) -> list[int]:
    visible = Page.objects.visible_to(member)
    places = visible.values_list(query.finds_in(F("title_lexemes")), "edited_at", "pk")
    found = places.filter(query.finds_in(F("lexemes" if member.is_gm else "open_lexemes")))
    if after is None:
        return [pk for *_rank, pk in sorted(found, reverse=True)]
    # Among all that they see, or the answer would tell whether that page was a candidate.
    if (last := places.filter(pk=after).first()) is None:
        raise NotFound
    return [place[-1] for place in sorted(found, reverse=True) if place < last]


def characters(member: Member) -> Iterator[Hit]:
    for each in characters_for(member):
        sheet = each.sheet
        seen = sheet.seen(each.sight(member)).items()
        text = joined(words for key, value in seen for words in sheet.fields[key].words(value))
        yield Hit("character", each.pk, each.name, text, each.get_absolute_url(), each.hidden)


def aspects(member: Member) -> Iterator[Hit]:
    """Those that were placed. The ones on a sheet are found with its character."""
    placed = member.campaign.aspect_set.exclude(scene__gone=True).exclude(character__deleted=True)
    for each in seen_among(member, placed):
        home = each.scene or each.character or member.campaign
        yield Hit("aspect", each.pk, str(each), "", home.get_absolute_url(), each.is_secret)


def scenes(member: Member) -> Iterator[Hit]:
    for each in scenes_for(member).order_by("-pk"):
        text = joined([each.description, *each.map_for(member).names, each.gm_notes if member.is_gm else ""])
        yield Hit("scene", each.pk, each.name, text, each.get_absolute_url(), each.is_secret)


def counters(member: Member) -> Iterator[Hit]:
    for each in counters_for(member):
        visible_counter = VisibleCounter(member, each)
        marks = [box.text for track in visible_counter.tracks for _level, box in track.boxes]
        triggers = [words for trigger in visible_counter.triggers for words in (trigger.title, trigger.text)]
        yield Hit(
            "counter",
            each.pk,
            each.name,
            joined([*marks, *triggers]),
            each.get_absolute_url(),
            each.is_secret,
        )


def posts(member: Member, query: Query, before: int | None, limit: int) -> list[Hit]:
    """The newest first."""
    found = Post.objects.visible_to(member).filter(query.finds(F("text")))
    page = (found.filter(pk__lt=before) if before else found).order_by("-pk")
    return [
        Hit(
            "post",
            each.pk,
            f"{each.character or each.author} · {each.scene}",
            each.text,
            each.get_absolute_url(),
            each.is_secret,
        )
        for each in page.select_related("scene", "character", "author__user").defer("html")[:limit]
    ]
