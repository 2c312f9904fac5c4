from django.db import migrations


class Migration(migrations.Migration):
    # That migration of `clubs` reads the model under its earlier name.
    dependencies = [("ledger", "0002_usage"), ("clubs", "0003_profiles_for_members")]

    operations = [
        migrations.AlterModelTable("Event", "ledger_event"),
        migrations.RenameModel("Event", "StoredEvent"),
        migrations.AlterModelTable("Usage", "ledger_usage"),
        migrations.RenameModel("Usage", "RateCounter"),
    ]
