from collections.abc import Sequence

from campaigns.models import Member
from campaigns.writing import action
from characters import actions
from characters.importers.newcomers import Newcomer
from characters.importers.plans import Corrections, Plan
from characters.importers.portraits import Portraits
from characters.models import Character, Kind


def import_characters(
    member: Member, arrivals: Sequence[tuple[Newcomer, Corrections]]
) -> tuple[list[Character], list[str]]:
    """All of them or none, and the warnings. Planned under the lock, as the campaign is now."""
    portraits = Portraits()
    for newcomer, _corrections in arrivals:
        if newcomer.portrait:
            portraits.read(newcomer.portrait)  # now, while nobody else has to wait for it
    return _import_characters(member, arrivals, portraits)


@action
def _import_characters(
    member: Member, arrivals: Sequence[tuple[Newcomer, Corrections]], portraits: Portraits
) -> tuple[list[Character], list[str]]:
    characters, warnings = [], []
    for newcomer, corrections in arrivals:
        plan = Plan(member, newcomer, corrections, portraits)
        character = actions.create_character(
            member, plan.name, Kind.NPC if plan.is_npc else Kind.PC, plan.hidden
        )
        character.values |= plan.values
        character.custom_fields = plan.custom_fields
        if newcomer.colour and newcomer.is_npc == character.is_npc:
            character.colour = newcomer.colour
        if plan.portrait:
            plan.portrait.campaign = member.campaign
            plan.portrait.save()
            character.portrait = plan.portrait
        character.forget_sheet()
        character.save()
        characters.append(character)
        warnings += [f"{plan.name}: {each}" if len(arrivals) > 1 else each for each in plan.warnings]
    return characters, warnings
