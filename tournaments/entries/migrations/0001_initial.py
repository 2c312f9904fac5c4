import django.db.models.deletion
from django.db import migrations, models


class Migration(migrations.Migration):
    initial = True

    dependencies = [
        ("clubs", "0005_closed_clubs"),
    ]

    operations = [
        migrations.CreateModel(
            name="SignUpDetails",
            fields=[
                (
                    "person",
                    models.OneToOneField(
                        on_delete=django.db.models.deletion.CASCADE,
                        primary_key=True,
                        related_name="+",
                        serialize=False,
                        to="clubs.person",
                    ),
                ),
                ("tournament", models.UUIDField(db_index=True)),
                (
                    "sex",
                    models.CharField(
                        blank=True, choices=[("male", "Male"), ("female", "Female")], max_length=8
                    ),
                ),
                ("birth_year", models.PositiveSmallIntegerField(null=True)),
                ("team", models.UUIDField(db_index=True, null=True)),
            ],
        ),
    ]
