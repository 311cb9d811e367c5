"""A game that plays itself on the front page while nobody else is playing."""

from typing import Any

from django.utils.safestring import mark_safe

from blokus import rules
from blokus.drawing import svg
from blokus.drawing.paths import outline
from blokus.models import BlokusMatch
from gameportal.display.listings import rows
from gameportal.models import Match, Status

# An opening, for a site that has no finished public game.
_FIRST = (
    "e8,d9,e9,f9,e10 i4,h5,i5,j5,i6 g10,h10,i10,j10,i11 j7,j8,k8,l8,k9 "
    "m9,l10,m10,k11,l11 m7,n7,n8,n9,n10 c4,c5,d5,d6,d7 e5,e6,f6,g6,e7 "
    "e1,d2,e2,f2,d3 c8,d8,c9,c10,d10 g3,h3,i3,j3,j4 l4,m4,l5,k6,l6 "
    "f11,d12,e12,f12,d13 i1,j1,j2,k2,k3 m12,n12,n13,m14,n14 b11,b12,b13,c13,b14 "
)


def replayed() -> dict[str, Any]:
    played_out = Match.objects.listed_for().filter(status=Status.OVER, ending="squares")
    if row := next(iter(rows(played_out.order_by("-id")[:1])), None):
        state = BlokusMatch._base_manager.values_list("state", flat=True).get(pk=row.match.pk)
        placed = rules.load(state).placed
    else:
        placed = tuple((n % 2, rules.parse(move)) for n, move in enumerate(_FIRST.split()))
    paths = (f'<path {svg.paint(seat)} d="{outline(piece.mask)}"/>' for seat, piece in placed)
    return {"row": row, "pieces": mark_safe("".join(paths))}
