"""The shapes of requests and answers, from which the OpenAPI document is made."""

from datetime import datetime
from typing import Any, Literal

from pydantic import BaseModel, ConfigDict, Field

from gameportal.games import GAMES

OfferKind = Literal["draw", "takeback", "rematch"]


class Refusal(BaseModel):
    code: str = Field(description="Also in the header X-Refusal.")
    message: str


class Holder(BaseModel):
    name: str
    kind: Literal["member", "guest", "bot", "computer", "nobody"]
    rating: int | None


class StandingOffer(BaseModel):
    kind: OfferKind
    by: int


class Summary(BaseModel):
    id: str
    game: str
    status: Literal["waiting", "playing", "over"]
    version: int = Field(description="Counts every change.")
    ply: int = Field(description="The number of actions so far.")
    to_move: int | None
    seat: int | None = Field(description="Yours. If you hold both, the one to move.")
    players: list[Holder]
    clock: str
    rated: bool
    offer: StandingOffer | None
    winner: int | None
    ending: str
    ended_at: datetime | None
    rematch: str | None


class Match(Summary):
    view: dict[str, Any] = Field(description="What your seat, or a spectator, may know.")
    legal: list[str] = Field(description="The actions open to your seat now.")
    time_left: list[int] | None = Field(description="Each seat's milliseconds, as of this answer.")
    running_clock: int | None = Field(description="The seat whose time is being spent.")


class Place(BaseModel):
    tournament: str
    state: str = Field(
        description="`in`; `asking` until the organiser admits a latecomer; `absent` after a "
        "missed game, until you join again; `resting`, `withdrawn` or `removed`."
    )


class Me(BaseModel):
    name: str
    owner: str | None
    games: list[str]
    version: int = Field(
        description="Differs whenever your challenges or matches do. It does not count upwards."
    )
    challenges: list[Summary]
    matches: list[Summary] = Field(description="Open, running, or with a rematch on offer.")
    tournaments: list[Place] = Field(description="Those that are not over, unless you have left.")


class Page(BaseModel):
    matches: list[Summary]
    next: str | None = Field(description="The path of the next page.")


class Record(BaseModel):
    filename: str
    text: str


class Games(BaseModel):
    games: list[str] = Field(examples=[list(GAMES)])


class NewMatch(BaseModel):
    """`game`, and the fields of /play/."""

    model_config = ConfigDict(str_max_length=200)

    game: str = Field(examples=list(GAMES))
    opponent: Literal["friend", "lobby", "computer", "user", "local"] | None = None
    username: str | None = None
    level: int | None = None
    seat: Literal[0, 1, "0", "1", "random"] | None = None
    clock: str | None = Field(None, examples=["300+5", "3d"])
    casual: bool | None = None


class Action(BaseModel):
    action: str = Field(description="One of the match's `legal`.", examples=["e10"])
    ply: int = Field(description="The match's `ply`, so that sending twice does no harm.")
