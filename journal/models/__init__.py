from journal.models.pages import Audience, Illustration, Leaf, Page, PageQuerySet, PageVersion
from journal.models.posts import Bookmark, Draft, Post, PostQuerySet, Room, Thread, Version, addressed_to

__all__ = [
    "Audience",
    "Bookmark",
    "Draft",
    "Illustration",
    "Leaf",
    "Page",
    "PageQuerySet",
    "PageVersion",
    "Post",
    "PostQuerySet",
    "Room",
    "Thread",
    "Version",
    "addressed_to",
]
