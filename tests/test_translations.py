import re
import shutil
from collections import Counter
from pathlib import Path

import polib
import pytest
from django.conf import settings
from django.core.management import call_command
from django.urls import reverse
from django.utils import translation

from accounts.actions import update_profile
from rules.systems import SYSTEMS
from rules.systems.fatebr.creation import review_pyramid
from tests.systems.casts import gather_for

ROOT = Path(__file__).resolve().parent.parent
LANGUAGES = [code for code, _name in settings.LANGUAGES if code != settings.LANGUAGE_CODE]
PLACEHOLDER = re.compile(r"%(?:\(\w+\))?[a-z%]")
TAG = re.compile(r"</?\w+[^>]*>")

each_language = pytest.mark.parametrize("language", LANGUAGES)


def catalogue(language, root=ROOT):
    return polib.pofile(str(root / "locale" / translation.to_locale(language) / "LC_MESSAGES/django.po"))


def strings(entries):
    return {(entry.msgctxt, entry.msgid, entry.msgid_plural) for entry in entries}


def forms(entry):
    return list(entry.msgstr_plural.values()) or [entry.msgstr]


@pytest.mark.skipif(not shutil.which("xgettext"), reason="GNU gettext is not installed.")
def test_the_catalogues_hold_exactly_the_strings_of_the_source(tmp_path, monkeypatch, settings):
    # In a copy, because makemessages writes beside the files that it reads.
    packages = [marker.parent.name for marker in ROOT.glob("*/__init__.py")]
    for folder in {*packages, "templates"} - {"tests"}:
        shutil.copytree(ROOT / folder, tmp_path / folder, ignore=shutil.ignore_patterns("__pycache__"))
    settings.LOCALE_PATHS = [tmp_path / "locale"]
    monkeypatch.chdir(tmp_path)
    call_command("makemessages", locale=["en"], verbosity=0)

    in_source = strings(catalogue("en", tmp_path))
    for language in LANGUAGES:
        assert strings(catalogue(language)) == in_source, "Run scripts/messages, and translate what is new."


@each_language
def test_every_string_is_translated_in_every_plural_form(language):
    entries = catalogue(language)
    plurals = int(re.match(r"nplurals=(\d+)", entries.metadata["Plural-Forms"])[1])

    assert [entry.msgid for entry in entries if entry.fuzzy or not all(forms(entry))] == []
    assert [entry.msgid for entry in entries if entry.msgid_plural and len(forms(entry)) != plurals] == []


@each_language
@pytest.mark.parametrize("pattern", [PLACEHOLDER, TAG], ids=["placeholders", "tags"])
def test_translations_keep_their_markup(language, pattern):
    for entry in catalogue(language):
        for form in forms(entry):
            assert Counter(pattern.findall(form)) == Counter(pattern.findall(entry.msgid)), form


@each_language
def test_no_translation_can_end_an_attribute(language):
    # {% translate %} does not escape, and templates use it inside attributes.
    assert [form for entry in catalogue(language) for form in forms(entry) if '"' in form] == []


@each_language
def test_our_wording_wins_over_that_of_django_and_its_apps(language):
    with translation.override(language):
        for entry in catalogue(language):
            if not entry.msgctxt and not entry.msgid_plural:
                assert translation.gettext(entry.msgid) == entry.msgstr


@each_language
@pytest.mark.parametrize("system", SYSTEMS)
def test_a_translated_trait_leads_back_to_its_own_key(language, system):
    vocabulary = SYSTEMS[system].vocabulary
    with translation.override(language):
        assert [key for key in vocabulary.labels if vocabulary.key(vocabulary.label(key)) != key] == []


@pytest.mark.parametrize(
    ("language", "empty", "sentence"),
    [
        ("pt-br", 1, "Há 1 lugar vago na pirâmide."),
        ("pt-br", 3, "Há 3 lugares vagos na pirâmide."),
        ("ru", 3, "В пирамиде 3 свободных места."),
        ("ru", 11, "В пирамиде 11 свободных мест."),
        ("ru", 21, "В пирамиде 21 свободное место."),
    ],
)
def test_plurals_agree_with_their_number(language, empty, sentence):
    full = [rank for rank in range(1, 7) for _ in range(7 - rank)]
    with translation.override(language):
        assert [finding.message for finding in review_pyramid(full[empty:], top=6)] == [sentence]


@pytest.mark.parametrize(
    ("language", "table", "sheet", "options"),
    [
        ("pt-br", "Pontos de Destino", ["Ótimo +4", "Pilotagem", "Moderada"], "Lista de Habilidades"),
        ("ru", "Жетоны судьбы", ["Отличный +4", "Пилотаж", "Последствия"], "Список навыков"),
    ],
)
def test_pages_follow_the_profile(cast, language, table, sheet, options):
    update_profile(cast.gm.user, language=language)

    assert f'<html lang="{language}"' in cast.gm.pages.get(cast.table).text
    assert table in cast.gm.pages.get(cast.table).text
    assert options in cast.gm.pages.get(reverse("settings", args=[cast.campaign.pk])).text
    page = cast.gm.pages.get(cast.pc.get_absolute_url()).text
    assert [words for words in sheet if words not in page] == []


@pytest.mark.parametrize(
    ("system", "language", "word", "foreign"),
    [
        ("werewolf", "pt-br", "Perícias", "Skills"),
        ("roll-under", "pt-br", "Perícias", "Habilidade"),
        ("squad", "ru", "Атрибуты", "Характеристик"),
    ],
)
def test_a_sheet_speaks_the_words_of_its_rule_text(db, system, language, word, foreign):
    cast = gather_for(system)
    update_profile(cast.gm.user, language=language)
    page = cast.gm.pages.get(cast.pc.get_absolute_url()).text
    assert (word in page, foreign in page) == (True, False)


def test_russian_keeps_its_word_for_a_squad_from_the_party():
    said = [entry.msgid for entry in catalogue("ru") if "отряд" in "".join(forms(entry)).lower()]
    assert [each for each in said if "squad" not in each.lower()] == []


@pytest.mark.parametrize(
    ("accepted", "heading"),
    [("pt-BR", "Puxe uma cadeira"), ("pt", "Puxe uma cadeira"), ("ru-RU", "Садитесь")],
)
def test_a_visitor_gets_the_language_of_their_browser(client, db, accepted, heading):
    assert heading in client.get(reverse("sign-in"), headers={"Accept-Language": accepted}).text


@pytest.mark.parametrize(
    ("language", "sentence"),
    [
        ("pt-br", "Pontos de Destino: não há o bastante (saldo: 10)."),
        ("ru", "Жетоны судьбы: не хватает, в запасе 10."),
    ],
)
def test_an_api_error_keeps_its_code_and_translates_its_sentence(cast, language, sentence):
    route = reverse("api:adjust-pool", args=[cast.pc.pk, "fate_points"])

    error = cast.owner.api.post(route, {"by": -11}, headers={"Accept-Language": language}).json()

    assert (error["code"], error["detail"]) == ("pool_too_low", sentence)
