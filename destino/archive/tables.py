"""Which models and columns an archive holds. A test fails for any that is neither here nor left out."""

from dataclasses import dataclass
from typing import Any

from django.db import models
from django.utils.functional import cached_property

from campaigns.models import (
    Campaign,
    Definition,
    Event,
    GameDraft,
    GameSession,
    Invite,
    Member,
    Picture,
    Presence,
)
from characters.models import Character, SavedRoll
from counters.models import Counter, Preset
from journal.models import Bookmark, Draft, Illustration, Page, PageVersion, Phase, Post, Thread, Version
from scenes.models import Aspect, Conflict, Exchange, Place, Roll, Scene


@dataclass(frozen=True)
class Table:
    name: str
    model: type[models.Model]
    columns: str
    left_out: str = ""  # beside `id` and `campaign`, which the importing server gives
    added: str = ""  # columns that an older archive lacks, which then take the model's default
    is_added: bool = False  # an older archive lacks the whole table

    @property
    def entry(self) -> str:
        return f"{self.name}.jsonl"

    @cached_property
    def fields(self) -> "dict[str, models.Field[Any, Any]]":
        by_name = {field.name: field for field in self.model._meta.fields}
        return {column: by_name[column] for column in self.columns.split()}

    @property
    def defaults(self) -> dict[str, Any]:
        return {column: self.fields[column].get_default() for column in self.added.split()}

    @cached_property
    def references(self) -> dict[str, Any]:
        """The model that each foreign key points at."""
        return {column: field.related_model for column, field in self.fields.items() if field.is_relation}


def handle_of(model: type[models.Model]) -> str:
    """The column that names a row in an archive, where ids mean nothing."""
    return "number" if model is Event else "key"


_LEAF = "title text gm_text aspect tags audience readers party_writes"
_MAP = "zone_names zone_boxes hidden_zones links"

# Each comes after those that it points at. Rows keep their order, which is that of their ids.
TABLES = (
    Table(
        "campaign",
        Campaign,
        "name description system chosen_options open_sheets archived last_event created_at"
        " mood cover former_cover definition_key trio_open",
        left_out="paused",  # a pause is for the people who were there
        added="mood cover former_cover definition_key trio_open",
    ),
    # Accounts stay behind, so everyone but the importer arrives as someone who has left.
    Table(
        "members",
        Member,
        "key joined_as role unread_outcomes",
        left_out="user left_at barred_at",
        added="unread_outcomes",
    ),
    Table("definitions", Definition, "key number text author saved_at unplayed", is_added=True),
    Table(
        "game_drafts",
        GameDraft,
        "member base text",
        left_out="earlier",  # the editor's steps back, which name definitions by this server's ids
        is_added=True,
    ),
    Table("sessions", GameSession, "key gone number ended recap"),
    Table(
        "characters",
        Character,
        "key name kind owner hidden retired deleted values custom_fields portrait approval approval_note"
        " waived colour shared_with shared_with_all",
        added="colour shared_with shared_with_all",
    ),
    Table("saved_rolls", SavedRoll, "key gone member character name expression hidden", is_added=True),
    Table(
        "scenes",
        Scene,
        f"key gone name description gm_notes zones picture state gm_points {_MAP}",
        added=_MAP,
    ),
    Table("places", Place, "key gone scene character zone enters"),
    Table(
        "aspects",
        Aspect,
        "key gone scene character text hidden free_uses lasts left lingers copy_of details zone issue",
        added="zone issue",
    ),
    Table("conflicts", Conflict, "key gone scene settings round order acted out passed_by ended"),
    Table(
        "exchanges",
        Exchange,
        "key move starter character scene note hidden state step waiting rolled undone group last_event"
        " definition_key",
        added="definition_key",
    ),
    Table(
        "counters",
        Counter,
        "key gone name kind mode written round visibility scene character labels order levels marks fired"
        " revealed closed winner archived",
    ),
    Table("presets", Preset, "key gone name shape"),
    Table("threads", Thread, "key gone scene locked cast private"),
    Table(
        "posts",
        Post,
        "key number scene room author character narrated text whisper_to mentions cites tracks veiled removed"
        " written_at edited_at",
        left_out="html",  # pages trust it, so it is rendered again from the text
    ),
    Table("post_versions", Version, "post text editor replaced_at secret"),
    Table("bookmarks", Bookmark, "member scene room number skipped", added="skipped"),
    Table(
        "drafts",
        Draft,
        "member scene room text character whisper_to cites with_tracks veiled",
        added="veiled",
    ),
    Table(
        "pages",
        Page,
        f"key author deleted edited_at feature became {_LEAF}",
        left_out="lexemes open_lexemes title_lexemes",
        added="party_writes aspect feature became",
    ),
    Table(
        "page_versions",
        PageVersion,
        f"page editor replaced_at gm_only event_number {_LEAF}",
        added="party_writes aspect event_number",
    ),
    Table("illustrations", Illustration, "page key picture uploader"),
    Table("phases", Phase, "key gone character number host story aspect row skipped", is_added=True),
    Table("events", Event, "number kind actor at subject public secret group undone undoing"),
    Table("rolls", Roll, "event move note result"),
)

PICTURES = Table("pictures", Picture, "large small")  # as files, numbered from 1

# An invitation's code is a key to this server, and who is here lasts a minute.
LEFT_OUT = (Invite, Presence)
