from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [("campaigns", "0003_mood_and_cover")]

    operations = [
        migrations.AddField(
            model_name="member", name="unread_outcomes", field=models.JSONField(default=dict)
        ),
    ]
