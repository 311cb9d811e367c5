from typing import Any

from django.db import migrations


def hand_over(apps: Any, schema_editor: Any) -> None:
    """The coach needs more than they stored, so each is made again when it is next opened."""
    review = apps.get_model("learning", "Review")
    asked = apps.get_model("cardbattle", "Review").objects.values("match_id")
    review.objects.bulk_create((review(**row) for row in asked), batch_size=500)
    apps.get_model("jobs", "Job").objects.filter(name__in=["cardbattle.review"]).delete()


class Migration(migrations.Migration):
    dependencies = [
        ("cardbattle", "0002_review"),
        ("jobs", "0002_pulse"),
        ("learning", "0001_initial"),
    ]

    operations = [migrations.RunPython(hand_over), migrations.DeleteModel(name="Review")]
