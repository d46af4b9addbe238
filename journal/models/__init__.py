from journal.models.pages import Audience, Feature, Illustration, Page, PageContent, PageQuerySet, PageVersion
from journal.models.phases import Phase
from journal.models.posts import Bookmark, Draft, Post, PostQuerySet, Room, Thread, Version, addressed_to

__all__ = [
    "Audience",
    "Bookmark",
    "Draft",
    "Feature",
    "Illustration",
    "Page",
    "PageContent",
    "PageQuerySet",
    "PageVersion",
    "Phase",
    "Post",
    "PostQuerySet",
    "Room",
    "Thread",
    "Version",
    "addressed_to",
]
