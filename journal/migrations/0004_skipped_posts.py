import django.contrib.postgres.fields
from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [
        ("journal", "0003_search"),
    ]

    operations = [
        migrations.AddField(
            model_name="bookmark",
            name="skipped",
            field=django.contrib.postgres.fields.ArrayField(
                base_field=models.PositiveBigIntegerField(), default=list, size=None
            ),
        ),
    ]
