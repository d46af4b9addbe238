from journal import actions as journal
from scenes.actions import roll

SECRETS = {"post": "secret_post", "cited": "secret_cited"}


def props(stage):
    cast, scene = stage.cast, stage.names["scene"]
    gm, owner = cast.gm.member, cast.owner.member
    cited = roll(owner, "2d6").event.number
    post = journal.write_post(owner, scene, "First", character=cast.pc.pk, cites=[cited], with_tracks=True)
    journal.edit_post(owner, post.pk, "Second")
    return {
        "post": post.pk,
        "secret_post": journal.write_post(gm, scene, "Psst", whisper_to=[cast.other.member.pk]).pk,
        "cited": cited,
        "secret_cited": roll(gm, "2d6", hidden=True).event.number,
    }
