from collections import defaultdict
from itertools import cycle

from django.db import migrations, models

BRIGHT = ["rust", "blue", "green", "plum", "ochre", "teal", "red", "navy", "olive", "brown"]


def deal_colours(apps, schema_editor):
    """To each campaign's player characters in turn, those in play first."""
    characters = apps.get_model("characters", "Character").objects
    pcs = list(characters.filter(kind="pc").only("campaign").order_by("deleted", "retired", "pk"))
    colours = defaultdict(lambda: cycle(BRIGHT))
    for each in pcs:
        each.colour = next(colours[each.campaign_id])
    characters.bulk_update(pcs, ["colour"], batch_size=500)


class Migration(migrations.Migration):
    dependencies = [
        ("characters", "0001_initial"),
    ]

    operations = [
        migrations.AddField(
            model_name="character",
            name="colour",
            field=models.CharField(
                choices=[
                    ("rust", "Rust"),
                    ("blue", "Blue"),
                    ("green", "Green"),
                    ("plum", "Plum"),
                    ("ochre", "Ochre"),
                    ("teal", "Teal"),
                    ("red", "Red"),
                    ("navy", "Navy"),
                    ("olive", "Olive"),
                    ("brown", "Brown"),
                    ("slate", "Slate"),
                ],
                default="slate",
                max_length=10,
            ),
        ),
        migrations.RunPython(deal_colours, migrations.RunPython.noop),
    ]
