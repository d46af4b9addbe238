"""Making a new campaign from an archive: all of it, or nothing."""

from collections import deque
from collections.abc import Iterator
from typing import IO, NoReturn

import msgspec
from django.db import IntegrityError, OperationalError, connection, models, transaction
from django.utils import timezone
from django.utils.translation import gettext as _
from psycopg.errors import ProgramLimitExceeded

from accounts.models import User
from campaigns.models import Campaign, Definition, GameDraft, Member, Picture, Role
from characters.models import Character, Kind
from characters.tokens import free_colours
from destino.archive.container import Container
from destino.archive.format import BATCH, MANIFEST, MEGABYTE, damaged
from destino.archive.inserting import insert, read_ahead
from destino.archive.inspection import Inspection, Row
from destino.archive.pictures import picture_in
from destino.archive.readability import check_readable
from destino.archive.tables import PICTURES, TABLES, Table, handle_of
from journal import markdown
from journal.models import Post
from rules.refusals import Invalid, Refusal

FLAWS = (Refusal, ValueError, msgspec.MsgspecError, RecursionError)
BATCH_BYTES = MEGABYTE // 8  # small enough for reading and storing to overlap
ANALYSED_FROM = 100  # rows
LONG_FIELDS = (models.JSONField, models.TextField)  # slow to analyse, and no plan here depends on them


class Import:
    member: Member  # the importer's, once it is done

    def __init__(self, user: User, file: IO[bytes] | None) -> None:
        """Refuses at once what the zip's directory and the manifest show to be wrong."""
        if file is None:
            raise Invalid(_("Choose an archive first."), field="file")
        self.user, self.container, self.inspection = user, Container(file), Inspection()
        self.counts = {table.name: 0 for table in TABLES if table.is_added} | self.container.manifest.counts
        if (
            self.counts.keys() != {table.name for table in (*TABLES, PICTURES)}
            or self.counts["campaign"] != 1
        ):
            raise damaged(MANIFEST, _("It does not list the tables of this format."))
        self.now = timezone.now()

    def run(self) -> Member:
        deque(self.percents(), maxlen=0)
        return self.member

    def percents(self) -> Iterator[int]:
        """Does the work, saying how far it has got. It is rolled back unless it is followed to the end."""
        total = sum(self.counts.values()) + self.counts["events"] + self.counts["exchanges"]
        done = told = 0
        with transaction.atomic():
            for rows in self._work():
                done += rows
                if (percent := 100 * done // total) > told:
                    told = percent
                    yield percent

    def _work(self) -> Iterator[int]:
        own, *others = TABLES
        self.campaign = Campaign.objects.create()  # blank, since its own row names pictures that belong to it
        yield from self._load_pictures()
        self._found(own)
        yield 1
        for table in others:
            if table.name in self.container.manifest.counts:
                yield from self._load(table)
            if table.model is Definition:
                self._learn_the_game(own)
            elif table.model is Character:
                self._check_sheets(table)
                self._deal_colours()
        self._take_seat()
        self._analyse()
        yield from check_readable(self.member)

    def _found(self, table: Table) -> None:
        ((row,),) = self._batches(table)
        Campaign.objects.filter(pk=self.campaign.pk).update(**row)
        self.campaign.refresh_from_db()

    def _learn_the_game(self, table: Table) -> None:
        try:
            self.inspection.begin(self.campaign)
        except FLAWS as flaw:
            _refuse(table.entry, flaw)

    def _load_pictures(self) -> Iterator[int]:
        for number in range(1, self.counts[PICTURES.name] + 1):
            picture = picture_in(self.container, number)
            picture.campaign = self.campaign
            picture.save()
            self.inspection.ids[Picture][number] = picture.pk
            yield 1

    def _load(self, table: Table) -> Iterator[int]:
        handle = handle_of(table.model)
        for rows in read_ahead(self._completed(table, each) for each in self._batches(table)):
            try:
                ids = insert(table.model, rows)
            except IntegrityError as error:
                raise damaged(table.entry, _("Its parts contradict one another.")) from error
            except OperationalError as error:
                if not isinstance(error.__cause__, ProgramLimitExceeded):
                    raise
                raise damaged(table.entry, _("It holds a text with too many words to index.")) from error
            if handle in table.fields:
                self.inspection.ids[table.model] |= {
                    row[handle]: pk for row, pk in zip(rows, ids, strict=True)
                }
            yield len(rows)

    def _batches(self, table: Table) -> Iterator[list[Row]]:
        read, expected = self.inspection.reader(table), self.counts[table.name]
        rows: list[Row] = []
        count = size = 0
        for number, line in self.container.lines(table.entry):
            count += 1
            if count > expected:
                break
            if len(rows) == BATCH or size > BATCH_BYTES:
                yield rows
                rows, size = [], 0
            try:
                rows.append(read(line))
            except FLAWS as flaw:
                _refuse(f"{table.entry}:{number}", flaw)
            size += len(line)
        if count != expected:
            raise damaged(table.entry, _("The number of its rows is not the manifest's %d.") % expected)
        yield rows

    def _completed(self, table: Table, rows: list[Row]) -> list[Row]:
        """With the columns that this server gives."""
        given: Row = {"campaign_id": self.campaign.pk} if hasattr(table.model, "campaign_id") else {}
        if table.model is Member:
            given["left_at"] = self.now
        elif table.model is GameDraft:
            given["earlier"] = []
        for row in rows:
            row.update(given)
            if table.model is Post:
                row["html"] = markdown.render_once(row["text"])
        return rows

    def _check_sheets(self, table: Table) -> None:
        for character in self.campaign.characters.iterator(BATCH):
            try:
                self.inspection.check_sheet(character)
            except FLAWS as flaw:
                _refuse(f"{table.entry}, {character.key}", flaw)

    def _deal_colours(self) -> None:
        """Version 1 has none, which leaves everyone slate."""
        if self.container.manifest.version > 1:
            return
        pcs = list(
            self.campaign.characters.filter(kind=Kind.PC).only("pk").order_by("deleted", "retired", "pk")
        )
        for character, colour in zip(pcs, free_colours([]), strict=False):
            character.colour = colour
        Character.objects.bulk_update(pcs, ["colour"], BATCH)

    def _take_seat(self) -> None:
        member = self.campaign.members.filter(role=Role.GM)
        pk = self.inspection.ids[Member].get(self.container.manifest.maker, 0)
        if not member.filter(pk=pk).update(user=self.user, left_at=None):
            raise damaged(MANIFEST, _("Its maker is not one of the campaign's GMs."))
        self.member = member.select_related("campaign", "user").get(pk=pk)

    def _analyse(self) -> None:
        """Postgres would take the campaign for an empty one, and read all its log again for each batch."""
        quote = connection.ops.quote_name
        with connection.cursor() as cursor:
            for table in (each for each in TABLES if self.counts[each.name] >= ANALYSED_FROM):
                options = table.model._meta
                short = [each.attname for each in options.local_fields if not isinstance(each, LONG_FIELDS)]
                columns = ", ".join(map(quote, short))
                cursor.execute(f"ANALYZE (SKIP_LOCKED) {quote(options.db_table)} ({columns})")


def _refuse(where: str, flaw: Exception) -> NoReturn:
    if isinstance(flaw, Refusal) and flaw.field == "file":  # it is about the archive as a whole
        raise flaw
    raise damaged(where, flaw) from flaw
