"""A second campaign of the same people, which plays a game of its own."""

from campaigns import actions
from destino.editor.saving.proposal import Proposal
from tests.game_changes.tables import GAME

SECRETS = {}


def props(stage):
    cast = stage.cast
    gm = actions.create_campaign(cast.gm.user, "Our own", "custom")
    for person in cast.owner, cast.other, cast.spectator:
        actions.accept_invite(person.user, actions.invite(gm, person.member.role).code)
    actions.save_game(gm, GAME)
    actions.store_draft(gm, GAME.replace("Hit points", "Vigour"))
    return {"g": gm.campaign_id, "reviewed": Proposal(gm).tag}
