import pytest

from scenes import actions as scenes


@pytest.fixture
def scene(cast):
    made = scenes.create_scene(cast.gm.member, {"name": "The toll bridge"})
    scenes.open_scene(cast.gm.member, made.pk)
    return made
