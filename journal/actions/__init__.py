from journal.actions.bookmarks import mark_read
from journal.actions.chat import say
from journal.actions.moderation import change_thread, move_post, remove_post, reveal_post
from journal.actions.pages import (
    add_picture,
    create_page,
    delete_page,
    edit_page,
    open_page,
    restore_page,
    restore_version,
    share_page,
    show_page,
)
from journal.actions.personal import save_draft
from journal.actions.posts import edit_post, write_post

__all__ = [
    "add_picture",
    "change_thread",
    "create_page",
    "delete_page",
    "edit_page",
    "edit_post",
    "mark_read",
    "move_post",
    "open_page",
    "remove_post",
    "restore_page",
    "restore_version",
    "reveal_post",
    "save_draft",
    "say",
    "share_page",
    "show_page",
    "write_post",
]
