"""A Fate campaign of the same people, in the middle of its phase trio."""

from campaigns import actions
from characters.actions import create_character
from journal.actions import features, trio
from scenes.actions import change_aspect
from scenes.actions.issues import raise_issue

SECRETS = {"issue": "secret_issue", "face": "secret_page", "hero": "hidden"}


def props(stage):
    cast = stage.cast
    gm = actions.create_campaign(cast.gm.user, "Hearts of Steel", "fate-core")
    owner, other, _spectator = (
        actions.accept_invite(person.user, actions.invite(gm, person.member.role).code)
        for person in (cast.owner, cast.other, cast.spectator)
    )
    hero, friend = create_character(owner, "Landon"), create_character(other, "Cynere")
    trio.run_trio(gm, True)
    for character in hero, friend:
        trio.write_phase(gm, character.pk, 1, {"story": "A brawl on the docks.", "aspect": "Wanted in port"})
    return {
        "f": gm.campaign_id,
        "hero": hero.pk,
        "friend": friend.pk,
        "issue": raise_issue(owner, {"text": "The tide is rising"}).pk,
        "secret_issue": change_aspect(gm, raise_issue(gm, {"text": "Plot"}).pk, {"hidden": True}).pk,
        "face": features.add_feature(owner, {"title": "Kale", "text": "A fence."}).pk,
    }
