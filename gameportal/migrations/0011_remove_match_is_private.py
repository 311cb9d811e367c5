from django.db import migrations


class Migration(migrations.Migration):
    dependencies = [("gameportal", "0010_find_public_matches")]

    operations = [migrations.RemoveField(model_name="match", name="is_private")]
