from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [("series", "0001_initial")]

    operations = [migrations.AddField("series", "erased_guests", models.JSONField(default=dict))]
