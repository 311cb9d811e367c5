from django.db import migrations


class Migration(migrations.Migration):
    dependencies = [("gameportal", "0012_submission")]
    operations = [
        migrations.RunSQL("DROP TABLE IF EXISTS gameportal_cache", migrations.RunSQL.noop)
    ]
