from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [("desk", "0001_initial")]

    operations = [
        migrations.AddField("appeal", "awaits_correction", models.BooleanField(default=False)),
    ]
