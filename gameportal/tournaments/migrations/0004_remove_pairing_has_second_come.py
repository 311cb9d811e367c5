from django.db import migrations


class Migration(migrations.Migration):
    dependencies = [("tournaments", "0003_one_result")]

    operations = [migrations.RemoveField(model_name="pairing", name="has_second_come")]
