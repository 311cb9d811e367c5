from gameportal.games import Game, MoveDescription
from tests.nim import records, rules
from tests.nim.models import NimMatch, NimMove


class Nim(Game):
    slug, title = "nim", "Nim"
    tagline = "Take the last stone."
    record_kinds = "a .nim file"
    score_name = "Stones"
    side_names = "First", "Second"
    endings = {"last_stone": "The last stone was taken."}
    rules, records = rules, records
    match_model, move_model = NimMatch, NimMove
    levels, usual_level, hint_level = range(1, 3), 1, 2

    def draw(self, scene):
        may_act = scene.is_playing and rules.to_move(scene.view) == scene.near
        return {"stones": rules.diagram(scene.view), "takes": rules.legal(scene.view) * may_act}

    def picture(self, view):
        return f'<svg xmlns="http://www.w3.org/2000/svg"><text y="20">{view.left}</text></svg>'

    def describe_last_move(self, view):
        return (
            MoveDescription(1 - len(view.takes) % 2, f"took {view.takes[-1]}")
            if view.takes
            else None
        )

    def turn_number(self, view):
        return len(view.takes)

    def choose(self, view, level, rng):
        return (level > 1 and view.left % 4) or rng.choice(rules.legal(view))
