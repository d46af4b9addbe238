"""A window on a thread, found by post numbers rather than offsets, so that its length costs nothing."""

from dataclasses import dataclass

from journal.models import Post, PostQuerySet

PAGE = 50
LONGEST = 200  # what an open page may grow to as posts arrive
LEAD_IN = 3


@dataclass(frozen=True)
class Window:
    posts: list[Post]
    earlier: int | None  # the number to look before, if there is more that way
    later: int | None  # and the number to go on from


def starting(posts: PostQuerySet, number: int, size: int = PAGE) -> Window:
    return _window(posts, number, ahead=min(size, LONGEST))


def ending_before(posts: PostQuerySet, number: int) -> Window:
    return _window(posts, number, behind=PAGE)


def around(posts: PostQuerySet, number: int) -> Window:
    """With a few posts that lead up to it, or as many as fill the page."""
    return _window(posts, number, ahead=PAGE, behind=LEAD_IN, fill=PAGE)


def _window(posts: PostQuerySet, number: int, *, ahead: int = 0, behind: int = 0, fill: int = 0) -> Window:
    after = list(posts.filter(number__gte=number).order_by("number")[: ahead + 1])
    later = after.pop().number if len(after) > ahead else None
    behind = max(behind, fill - len(after))
    before = list(posts.filter(number__lt=number).order_by("-number")[: behind + 1])
    shown = [*reversed(before[:behind]), *after]
    return Window(shown, (shown[0].number if shown else number) if len(before) > behind else None, later)
