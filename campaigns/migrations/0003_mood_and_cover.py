import django.db.models.deletion
from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [
        ("campaigns", "0002_safety_pause"),
    ]

    operations = [
        migrations.AddField(
            model_name="campaign",
            name="cover",
            field=models.ForeignKey(
                null=True,
                on_delete=django.db.models.deletion.SET_NULL,
                related_name="+",
                to="campaigns.picture",
            ),
        ),
        migrations.AddField(
            model_name="campaign",
            name="former_cover",
            field=models.ForeignKey(
                null=True,
                on_delete=django.db.models.deletion.SET_NULL,
                related_name="+",
                to="campaigns.picture",
            ),
        ),
        migrations.AddField(
            model_name="campaign",
            name="mood",
            field=models.CharField(
                choices=[
                    ("parchment", "Parchment"),
                    ("noir", "Noir"),
                    ("starship", "Starship"),
                    ("forest", "Forest"),
                ],
                default="parchment",
                max_length=10,
                verbose_name="Mood",
            ),
        ),
    ]
