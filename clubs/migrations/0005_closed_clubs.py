from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [
        ("clubs", "0004_role_assignment"),
    ]

    operations = [
        migrations.CreateModel(
            name="ClosedClub",
            fields=[
                ("stream", models.UUIDField(primary_key=True, serialize=False)),
            ],
            options={
                "abstract": False,
            },
        ),
        migrations.AddField(
            model_name="invitation",
            name="by_administrator",
            field=models.BooleanField(default=False),
        ),
    ]
