"""Django tries a request against every route in turn, which took a tenth of a clock's tick."""

from collections import defaultdict
from collections.abc import Sequence

from django.urls import Resolver404, ResolverMatch, URLPattern, URLResolver
from django.urls.resolvers import RoutePattern
from django_stubs_ext import StrOrPromise


class ByFirstWord(URLResolver):
    """Tries only the routes that start as the path does. None may start with a converter."""

    def __init__(self, routes: Sequence[URLPattern | URLResolver]) -> None:
        super().__init__(RoutePattern(""), routes)
        alike = defaultdict(list)
        for route in routes:
            alike[_first_word(route.pattern)].append(route)
        assert not any("<" in word for word in alike)
        self.by_word = {word: URLResolver(self.pattern, each) for word, each in alike.items()}

    def resolve(self, path: StrOrPromise) -> ResolverMatch:
        if resolver := self.by_word.get(_first_word(path)):
            return resolver.resolve(path)
        raise Resolver404({"path": path})


def _first_word(path: object) -> str:
    return str(path).partition("/")[0]
