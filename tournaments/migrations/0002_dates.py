from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [("tournaments", "0001_initial")]

    operations = [
        migrations.AddField("tournament", "first_day", models.DateField(null=True)),
        migrations.AddField("tournament", "last_day", models.DateField(null=True)),
        migrations.AddField("tournament", "round_days", models.JSONField(default=dict)),
    ]
