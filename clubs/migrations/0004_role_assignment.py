from django.db import migrations


class Migration(migrations.Migration):
    dependencies = [("clubs", "0003_profiles_for_members")]

    operations = [
        migrations.AlterModelTable("Post", "clubs_post"),
        migrations.RenameModel("Post", "RoleAssignment"),
    ]
