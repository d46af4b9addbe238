from django.contrib.postgres.indexes import GinIndex
from django.contrib.postgres.search import SearchVectorField
from django.db import migrations, models

from journal.search.matching import Lexemes


def lexemes_of(text):
    return models.GeneratedField(expression=Lexemes(text), output_field=SearchVectorField(), db_persist=True)


def page_words(gm_part):
    return models.Func(
        "title", "tags", "text", gm_part, function="destino_page_words", output_field=models.TextField()
    )


class Migration(migrations.Migration):
    dependencies = [("journal", "0006_quicker_lexemes")]

    operations = [
        migrations.RemoveIndex("page", "page_words"),
        migrations.AddField("page", "title_lexemes", lexemes_of("title")),
        migrations.AddField("page", "open_lexemes", lexemes_of(page_words(models.Value("")))),
        migrations.AddField("page", "lexemes", lexemes_of(page_words("gm_text"))),
        migrations.AddIndex("page", GinIndex(fields=["lexemes"], name="page_lexemes")),
        migrations.AddIndex("page", GinIndex(fields=["open_lexemes"], name="page_open_lexemes")),
    ]
