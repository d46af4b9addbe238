from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [("journal", "0004_skipped_posts")]

    operations = [
        migrations.AddField(model_name="draft", name="veiled", field=models.BooleanField(default=False)),
    ]
