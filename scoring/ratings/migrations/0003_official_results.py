from typing import Any

from django.db import migrations, models


def forget_ratings(apps: Any, schema_editor: Any) -> None:
    for name in ("PlayerResult", "PendingUpdate"):
        apps.get_model("ratings", name).objects.all().delete()


def mark_every_match(apps: Any, schema_editor: Any) -> None:
    """The ratings job then rates the whole history from the official results."""
    pending = apps.get_model("ratings", "PendingResult")
    matches = apps.get_model("gameplay", "Match").objects.filter(confirmed=True)
    pending.objects.bulk_create(pending(**values) for values in matches.values("stream", "club"))


def added(model: str, name: str, field: Any) -> migrations.AddField:
    """To an empty table, so the default is never used."""
    return migrations.AddField(model, name, field, preserve_default=False)


def index(model: str, name: str, *fields: str) -> migrations.AddIndex:
    return migrations.AddIndex(model, models.Index(fields=[*fields, "sort_key"], name=name))


class Migration(migrations.Migration):
    dependencies = [("ratings", "0002_plain_names"), ("gameplay", "0003_by_totals")]

    operations = [
        migrations.RunPython(forget_ratings),
        migrations.CreateModel(
            "PendingResult",
            [
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("stream", models.UUIDField(db_index=True)),
                ("club", models.UUIDField(db_index=True)),
            ],
            options={"abstract": False},
        ),
        migrations.CreateModel(
            "OfficialResult",
            [
                ("stream", models.UUIDField(primary_key=True, serialize=False)),
                ("club", models.UUIDField()),
                ("game", models.CharField(max_length=32)),
                ("tournament", models.UUIDField(db_index=True, null=True)),
                ("played_at", models.DateTimeField()),
                ("sort_key", models.CharField(max_length=72)),
                ("seats", models.JSONField()),
            ],
        ),
        migrations.RemoveIndex("pendingupdate", "ratings_sta_club_83d2dd_idx"),
        migrations.RemoveIndex("playerresult", "ratings_out_club_1ca649_idx"),
        migrations.RemoveIndex("playerresult", "ratings_out_person_be9be9_idx"),
        migrations.RemoveField("pendingupdate", "played_at"),
        added("pendingupdate", "sort_key", models.CharField(blank=True, default="", max_length=72)),
        added("playerresult", "sort_key", models.CharField(default="", max_length=72)),
        added("playerresult", "match_points", models.CharField(default="", max_length=32)),
        added("playerresult", "present", models.BooleanField(default=True)),
        added("playerresult", "filler", models.BooleanField(default=False)),
        index("officialresult", "ratings_off_club_8e6000_idx", "club", "game"),
        index("pendingupdate", "ratings_sta_club_ce6981_idx", "club", "game"),
        index("playerresult", "ratings_out_club_244180_idx", "club", "game"),
        index("playerresult", "ratings_out_person_b6868e_idx", "person", "club", "game"),
        migrations.RunPython(mark_every_match),
    ]
