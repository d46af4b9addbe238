from journal.actions.chat import say
from journal.actions.moderation import change_thread, move_post, remove_post, reveal_post
from journal.actions.personal import mark_read, save_draft
from journal.actions.posts import edit_post, write_post

__all__ = [
    "change_thread",
    "edit_post",
    "mark_read",
    "move_post",
    "remove_post",
    "reveal_post",
    "save_draft",
    "say",
    "write_post",
]
