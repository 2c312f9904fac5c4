from typing import Any

from django.db import migrations, models


def keep_off_pages(apps: Any, schema_editor: Any) -> None:
    """Whoever typed these meant them for the printed programme."""
    typed = apps.get_model("paperwork", "Particulars").objects.exclude(schedule="", notices="")
    typed.update(for_paper_only=True)


class Migration(migrations.Migration):
    dependencies = [
        ("paperwork", "0002_days_and_categories"),
    ]

    operations = [
        migrations.AddField(
            model_name="particulars",
            name="contact",
            field=models.TextField(blank=True, db_default="", default=""),
        ),
        migrations.AddField(
            model_name="particulars",
            name="for_paper_only",
            field=models.BooleanField(db_default=False, default=False),
        ),
        migrations.AddField(
            model_name="particulars",
            name="sign_up_until",
            field=models.DateField(null=True),
        ),
        migrations.RunPython(keep_off_pages),
    ]
