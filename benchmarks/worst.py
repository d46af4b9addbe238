"""The slowest work that one request can ask for within the limits, and what it takes to refuse more."""

import timeit
from collections.abc import Callable
from contextlib import suppress
from functools import partial
from io import BytesIO

from django.core.files.base import ContentFile
from PIL import Image

from benchmarks import report
from benchmarks.years import PROSE
from campaigns.pictures import read_picture
from counters.api.serializers import EntriesSerializer
from journal import markdown
from journal.inputs import TEXT
from journal.search.matching import Query
from rules.refusals import Invalid
from rules.sheets.length import MAX_LENGTH
from rules.systems.werewolf.pools import MAX_DICE, USUAL_DIFFICULTY, Counting

WIDE_TABLE = "|a" * 250 + "\n" + "|-" * 250 + "\n" + "a\n" * 250 + "\n"
FOREIGN_LINK = "[a](http://" + ".".join(["".join(map(chr, range(0x4E00, 0x4E3C)))] * 4) + ")"
WITHIN_LINES = [
    "[",
    "![",
    "[a](",
    "*a **b ",
    "*_",
    "`a``",
    "~~a~",
    "<",
    "&#",
    "\\",
    "[[a]](<",
    "[*",
    "<ab:c>",
]
OF_LINES = ["> ", "- ", "-\n", "-\n+\n", "#\n", "a\n", "a\n=\n", "a|b\n", "> a\nb\n", ">#\nb\n"]
AWKWARD = [
    *WITHIN_LINES,
    *OF_LINES,
    WIDE_TABLE,
    FOREIGN_LINK,
    ">" * 16 + "a\n" + "b\n" * 24_000,
    ">#\nb\n" * 150 + ">a\n" * 16_000,
    "[" * 15 + "a*" * 25_000,
]


def run() -> None:
    odds = partial(Counting().odds, difficulty=USUAL_DIFFICULTY)
    entries: dict[str, list[object]] = {"entries": [{}] * 200_000}
    words = " ".join(f"w{at:x}" for at in range(MAX_LENGTH))[:MAX_LENGTH]
    times = {
        "Odds of 20 Werewolf dice": _best(partial(odds, 20)),
        f"Odds of {MAX_DICE}": _best(partial(odds, MAX_DICE)),
        "The longest post, of prose": _rendering(PROSE),
        f"The same, of the slowest of {len(AWKWARD)} awkward patterns": max(map(_rendering, AWKWARD)),
        "Searching a full sheet whose words all differ": _best(partial(Query.of("owl").among, [words])),
        "Refusing 200,000 entries": _best(lambda: EntriesSerializer(data=entries).is_valid()),
        "A WebP of 40 megapixels": _reading("WEBP", (8000, 5000), lossless=True, method=0),
        "Refusing a PNG of 1 × 4,000,000": _reading("PNG", (1, 4_000_000)),
    }
    report.table(
        "Worst cases (best of 3)", ["", "Time"], [[name, report.ms(each)] for name, each in times.items()]
    )


def _rendering(piece: str) -> float:
    text = (piece * (TEXT.limit // len(piece) + 1))[: TEXT.limit]
    return _best(partial(markdown.render_once, text))


def _reading(kind: str, size: tuple[int, int], **options: object) -> float:
    file = BytesIO()
    Image.new("RGBA", size, (1, 2, 3, 4)).save(file, kind, **options)

    def read() -> None:
        with suppress(Invalid):
            read_picture(ContentFile(file.getvalue()))

    return _best(read)


def _best(work: Callable[[], object]) -> float:
    return min(timeit.repeat(work, repeat=3, number=1))
