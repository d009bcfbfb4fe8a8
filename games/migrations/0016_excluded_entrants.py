from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [
        ("games", "0014_archive"),
    ]

    operations = [
        migrations.AddField(
            model_name="entrant",
            name="excluded",
            field=models.BooleanField(
                db_default=False, default=False, help_text="From a daily's standings: barred or suspended."
            ),
        ),
    ]
