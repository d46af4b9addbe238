from collections.abc import Mapping

from campaigns.actions import discard_draft, save_game, store_draft
from campaigns.models import Definition, GameDraft, Member
from campaigns.writing import locked
from destino.editor.saving.proposal import Proposal
from rules.definitions.merging import Side


def settle_draft(member: Member, keep: Mapping[str, Side], seen: str | None = None) -> GameDraft:
    """Take what has been saved since into the draft. `seen` is the tag of the proposal that was reviewed."""
    proposal = Proposal(member, keep)
    proposal.check_seen(seen)
    text = proposal.rules.text
    with locked(member):
        Proposal(member).check_seen(proposal.tag)
        return store_draft(member, text, base=proposal.current)


def save_draft(member: Member, seen: str | None = None) -> Definition:
    proposal = Proposal(member)
    proposal.check_seen(seen)
    text = proposal.rules.text
    with locked(member):
        Proposal(member).check_seen(proposal.tag)
        discard_draft(member)
        return save_game(member, text)
