"""The flags and methods by which a released `System` said what a game now declares as four values."""

from collections.abc import Callable, Mapping
from inspect import getattr_static
from pkgutil import resolve_name
from typing import Any

from django.utils.functional import classproperty
from django.utils.translation import gettext_lazy as _

from rules.play.features import SESSIONS, AspectRules, GmPool
from rules.play.turns import AnyOrder, InOrder


class ReleasedSystem:
    """Each old name reads what the game declares. Where a game sets one, the new value follows it."""

    has_aspects = classproperty(lambda cls: _declared(cls, "aspect_rules") is not None)
    has_free_uses = classproperty(lambda cls: bool(_declared_aspects(cls).free_use))
    aspect_move = classproperty(lambda cls: _declared_aspects(cls).move)
    has_episodes = classproperty(lambda cls: _declared(cls, "session_words") == _episodes())
    takes_turns = classproperty(lambda cls: isinstance(_declared(cls, "turns"), InOrder))

    def passes_turns(self, options: Mapping[str, Any], settings: Mapping[str, Any]) -> Any:
        return _declared(type(self), "turns").is_elective(options, settings)

    def gm_points(self, player_characters: int) -> Any:
        pool = _declared(type(self), "gm_pool")
        return pool and pool.points_for(player_characters)

    def takes_aspect_move(self, aspect: Any) -> bool:
        return _declared_aspects(type(self)).suits_move(aspect)

    def __init_subclass__(cls, **kwargs: Any) -> None:
        _above_system(cls).__init_subclass__(**kwargs)
        for today, (old, follow) in REPLACED.items():
            is_set = any(getattr_static(cls, name) is not vars(ReleasedSystem)[name] for name in old)
            if is_set and today not in vars(cls):
                setattr(cls, today, Following(follow))

    def __setattr__(self, name: str, value: object) -> None:
        _above_system(self).__setattr__(name, value)
        vars(self).update({today: follow(self) for today, (old, follow) in REPLACED.items() if name in old})


class Following(property):
    """Stands for a value that the game gives only by its old names."""


class OldAspectRules(AspectRules):
    has_aspects: bool

    def __bool__(self) -> bool:
        return bool(self.has_aspects)


def _above_system(game: object) -> Any:
    """A plain `super()` would start from the class that these members were copied out of."""
    return super(resolve_name("rules.system:System"), game)


def _declared(system: type, name: str) -> Any:
    values = (vars(each)[name] for each in system.__mro__ if name in vars(each))
    return next(each for each in values if not isinstance(each, Following))


def _declared_aspects(system: type) -> AspectRules:
    return _declared(system, "aspect_rules") or AspectRules()


def _episodes() -> Any:
    return resolve_name("rules.systems.squad:Squad.session_words")


def _with(value: object, **overrides: object) -> object:
    vars(value).update(overrides)
    return value


def _turns(system: Any) -> object:
    return _with(InOrder() if system.takes_turns else AnyOrder(), is_elective=system.passes_turns)


def _session_words(system: Any) -> object:
    return _episodes() if system.has_episodes else SESSIONS


def _aspect_rules(system: Any) -> object:
    rules = OldAspectRules(
        free_use=_("A free use for") if system.has_free_uses else "", move=system.aspect_move
    )
    return _with(rules, has_aspects=system.has_aspects, suits_move=system.takes_aspect_move)


def _gm_pool(system: Any) -> object:
    return _with(GmPool(label=_("The GM's fate points")), points_for=system.gm_points)


REPLACED: dict[str, tuple[set[str], Callable[[Any], object]]] = {
    "turns": ({"takes_turns", "passes_turns"}, _turns),
    "session_words": ({"has_episodes"}, _session_words),
    "aspect_rules": ({"has_aspects", "has_free_uses", "aspect_move", "takes_aspect_move"}, _aspect_rules),
    "gm_pool": ({"gm_points"}, _gm_pool),
}
