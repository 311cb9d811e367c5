"""A match's score with its error, for comparing computer players."""

import math
import statistics
from collections.abc import Sequence


def describe_score(scores: Sequence[float]) -> str:
    """Each score is 1, 0.5 or 0."""
    error = statistics.stdev(scores) / math.sqrt(len(scores)) if len(scores) > 1 else 0.5
    return (
        f"{statistics.mean(scores):.1%} ± {error:.1%} (one standard error) in {len(scores)} games: "
        f"{scores.count(1)} won, {scores.count(0.5)} drawn, {scores.count(0)} lost"
    )
