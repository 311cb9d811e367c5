from typing import Any

from gameportal.classes.fragments import Classmates, Upcoming
from gameportal.core.refusals import ForbiddenError
from gameportal.core.text import Text
from gameportal.live.consumers import PageConsumer
from gameportal.live.fragments import LiveFragment
from gameportal.lobby.fragments import OwnMatches


class PupilConsumer(PageConsumer):
    """A pupil's front page. The session says which class's it is."""

    async def prepare(self, **route: Any) -> None:
        pupil, school_class, _is_staff = self.visitor.viewer
        if not (pupil and school_class):
            raise ForbiddenError("forbidden", Text("You may not do that."))
        self._own = [OwnMatches(pupil), Classmates(school_class), Upcoming(school_class)]

    def fragments(self) -> list[LiveFragment]:
        return self._own
