from django.conf import settings
from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [
        ("stats", "0005_first_title_month"),
        migrations.swappable_dependency(settings.AUTH_USER_MODEL),
    ]

    operations = [
        migrations.AddIndex(
            model_name="rivalry",
            index=models.Index(
                fields=["account", "club", "type", "-games", "opponent"], name="rivals_in_order"
            ),
        ),
    ]
