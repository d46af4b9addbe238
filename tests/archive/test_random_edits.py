"""An archive with one value changed at random is refused, or else is safe. RANDOM_EDITS=500 tries more."""

import os
from collections import Counter
from contextlib import suppress
from random import Random

import pytest
from django.db import transaction

from campaigns.undo import undo
from rules.refusals import Invalid, Refusal
from tests.archive.files import FROZEN, entries, imported, packed, rows, with_rows
from tests.cast import Person
from tests.web.stage import undone

EDITS = int(os.environ.get("RANDOM_EDITS", "2"))
MISSING = object()
VALUES = [None, True, False, 0, -1, 99, 9_000_000, 1.5, "", "a/b <i>", "0" * 12, [], [None], {}, {"x": {}}]


def places(value, path=()):
    inner = value.items() if isinstance(value, dict) else enumerate(value) if isinstance(value, list) else ()
    for key, each in inner:
        yield (*path, key), value
        yield from places(each, (*path, key))


def spoilt(files, random):
    """The database checks columns too, so this goes for what is inside them."""
    tables = [name.removesuffix(".jsonl") for name in files if name.endswith(".jsonl") and files[name]]
    table = random.choice([*tables, *["events", "characters", "exchanges"] * 6])
    found = rows(files, table)
    row = random.choice(found)
    everywhere = list(places(row))
    path, holder = random.choice([each for each in everywhere if len(each[0]) > 1] or everywhere)
    # Most of another type are refused at once, so those of the same type are the better test.
    alike = [each for each in VALUES if type(each) is type(holder[path[-1]])]
    if (value := random.choice([*VALUES, *alike * 10, *[MISSING] * 5])) is MISSING:
        del holder[path[-1]]
    else:
        holder[path[-1]] = value
    return with_rows(files, table, found), table, row, (path, value)


def look_around(person, campaign, row):
    urls = [f"/campaigns/{campaign.pk}/{tail}" for tail in ("", "?as=any", "history/", "home/", "counters/")]
    touched = campaign.characters.filter(key__in=[row.get("key"), row.get("subject")], deleted=False)
    urls += [each.get_absolute_url() for each in touched]
    urls += [f"/characters/{each.pk}/moves/" for each in touched]
    urls += [each.get_absolute_url() for each in campaign.posts.filter(key=row.get("key"))]
    for url in urls:
        assert person.pages.get(url, follow=True).status_code < 500


@pytest.mark.parametrize("path", sorted(FROZEN.glob("*.zip")), ids=lambda path: path.stem)
def test_no_edit_is_a_fault(db, path):
    heir, files, tally = Person("hera"), entries(path.read_bytes()), Counter()
    assert heir.pages.cookies
    for seed in range(EDITS):
        changed, table, row, edit = spoilt(files, Random(f"{path.stem} {seed}"))
        print(seed, table, row.get("kind"), edit)  # noqa: T201
        with undone():
            try:
                gm = imported(heir.user, packed(changed))
            except Invalid:
                tally["refused"] += 1
                continue
            tally["accepted"] += 1
            if table == "events":
                with suppress(Refusal), transaction.atomic():
                    undo(gm, row["number"])
            look_around(heir, gm.campaign, row)
    print(tally)  # noqa: T201
