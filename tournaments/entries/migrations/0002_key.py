from django.db import migrations


class Migration(migrations.Migration):
    dependencies = [("entries", "0001_initial")]

    operations = [migrations.RenameField("signupdetails", "team", "key")]
