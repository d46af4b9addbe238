from journal.models.posts import Bookmark, Draft, Post, PostQuerySet, Room, Thread, Version, addressed_to

__all__ = ["Bookmark", "Draft", "Post", "PostQuerySet", "Room", "Thread", "Version", "addressed_to"]
