from typing import Any

from django.db import migrations


def hand_over(apps: Any, schema_editor: Any) -> None:
    """The coach needs more than they stored, so each is made again when it is next opened."""
    review = apps.get_model("learning", "Review")
    asked = apps.get_model("blokus", "Review").objects.values("match_id", "requested_by_id")
    review.objects.bulk_create((review(**row) for row in asked), batch_size=500)
    apps.get_model("jobs", "Job").objects.filter(
        name__in=["blokus.review", "blokus.evaluate"]
    ).delete()
    # Their keys have changed, and some hold three images of one move.
    apps.get_model("blokus", "Evaluation").objects.all().delete()


class Migration(migrations.Migration):
    dependencies = [
        ("blokus", "0003_evaluation"),
        ("jobs", "0002_pulse"),
        ("learning", "0001_initial"),
    ]

    operations = [migrations.RunPython(hand_over), migrations.DeleteModel(name="Review")]
