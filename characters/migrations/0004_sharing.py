import django.contrib.postgres.fields
from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [
        ("characters", "0003_saved_rolls"),
    ]

    operations = [
        migrations.AddField(
            model_name="character",
            name="shared_with",
            field=django.contrib.postgres.fields.ArrayField(
                base_field=models.CharField(max_length=12), default=list, size=None
            ),
        ),
        migrations.AddField(
            model_name="character",
            name="shared_with_all",
            field=models.BooleanField(default=False),
        ),
    ]
