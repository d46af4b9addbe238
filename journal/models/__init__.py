from journal.models.pages import Audience, Illustration, Page, PageContent, PageQuerySet, PageVersion
from journal.models.posts import Bookmark, Draft, Post, PostQuerySet, Room, Thread, Version, addressed_to

__all__ = [
    "Audience",
    "Bookmark",
    "Draft",
    "Illustration",
    "Page",
    "PageContent",
    "PageQuerySet",
    "PageVersion",
    "Post",
    "PostQuerySet",
    "Room",
    "Thread",
    "Version",
    "addressed_to",
]
