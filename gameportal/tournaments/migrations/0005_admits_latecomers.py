from django.db import migrations


class Migration(migrations.Migration):
    dependencies = [("tournaments", "0004_remove_pairing_has_second_come")]

    operations = [migrations.RenameField("tournament", "is_door_open", "admits_latecomers")]
