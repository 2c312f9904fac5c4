from django.db import migrations


class Migration(migrations.Migration):
    dependencies = [("ratings", "0001_initial")]

    operations = [
        migrations.AlterModelTable("Outing", "ratings_outing"),
        migrations.AlterModelTable("Stale", "ratings_stale"),
        migrations.RenameModel("Outing", "PlayerResult"),
        migrations.RenameModel("Stale", "PendingUpdate"),
    ]
