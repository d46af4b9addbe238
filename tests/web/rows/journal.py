from campaigns.pictures import read_picture
from journal import actions as journal
from tests.characters.pictures import upload

SECRETS = {"page": "secret_page", "binned": "secret_page"}


def props(stage):
    gm, owner = stage.cast.gm.member, stage.cast.owner.member
    page, binned = (journal.create_page(owner, title, audience="all") for title in ("Harbour", "Binned"))
    picture = journal.add_picture(owner, page.pk, read_picture(upload()))
    journal.edit_page(owner, page.pk, {"text": picture.markdown})
    journal.delete_page(owner, binned.pk)
    return {
        "page": page.pk,
        "binned": binned.pk,
        "version": page.versions.get().pk,
        "illustration": picture.key,
        "secret_page": journal.create_page(gm, "Plot", audience="gms").pk,
    }
