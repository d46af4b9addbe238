"""Whatever a page can do has a route, and whatever the feed can say is in the manual."""

import ast
import inspect
import sys

from django.urls import URLResolver, get_resolver

# A page's action, and the one that does the same for a program.
TWINS = {
    "type_on_sheet": "edit_sheet",
    "add_trait": "edit_sheet",
    "keep_secret": "share_page",
    "leave_out": "arrange_phase",
    "create_npcs": "add_npcs",
    "share_with_one": "share",
    "tick_option": "change_campaign",
}
# Before there is a token, or from a link in a letter.
BROWSER_ONLY = {"add_first_owner", "add_user", "confirm", "unsubscribe", "recheck_sockets"}
NOT_WRITES = {"aspect_inputs", "check_is_due", "drafted", "end_inputs", "zone_input", "spec_of"}
NOT_WRITES |= {"arranging_inputs", "changeable_inputs", "feature_of", "writing_inputs"}


def modules(resolver, prefix=""):
    for entry in resolver.url_patterns:
        route = prefix + str(entry.pattern)
        if isinstance(entry, URLResolver):
            yield from modules(entry, route)
        else:
            yield route.startswith("api/"), sys.modules[entry.callback.__module__]


def actions_named_in(module):
    for node in ast.walk(ast.parse(inspect.getsource(module))):
        named = None
        if isinstance(node, ast.Name):
            named = vars(module).get(node.id)
        elif isinstance(node, ast.Attribute) and isinstance(node.value, ast.Name):
            named = getattr(vars(module).get(node.value.id), node.attr, None)
        if inspect.isfunction(named) and (
            "actions" in named.__module__ or "under_lock" in named.__code__.co_name
        ):
            yield named.__name__


def test_every_action_that_has_a_page_has_a_route():
    used = {True: set(), False: set()}
    for is_api, module in set(modules(get_resolver())):
        used[is_api].update(actions_named_in(module))
    assert {"undo", "make_move", "create_page"} <= used[False]
    assert {TWINS.get(name, name) for name in used[False]} - used[True] == BROWSER_ONLY | NOT_WRITES
