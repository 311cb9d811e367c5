"""Plays either game at random: GAMEPORTAL_TOKEN=... python example_bot.py http://127.0.0.1:8000"""

import json
import os
import random
import sys
import time
from http.client import HTTPException
from typing import Any
from urllib.error import HTTPError
from urllib.request import Request, urlopen

API = sys.argv[1].rstrip("/") + "/api/"
HEADERS = {"Authorization": "Bearer " + os.environ["GAMEPORTAL_TOKEN"]}
ANSWERS = {"draw": "decline", "takeback": "accept", "rematch": "accept"}


def choose(match: Any) -> Any:
    """Your turn to be clever. match["view"] has the position."""
    return random.choice(match["legal"])


def call(path: str, fields: Any = None) -> Any:
    """A GET, or with fields a POST. Returns None if it is refused."""
    body = None if fields is None else json.dumps(fields).encode()
    while True:
        try:
            with urlopen(Request(API + path, body, HEADERS), timeout=45) as answer:
                return json.load(answer)
        except HTTPError as error:
            print(path, error.code, error.read()[:200].decode(errors="replace"), flush=True)
            if error.code == 401:
                sys.exit(1)
            if error.code < 500 and (body or error.code != 429):
                return None
        except (OSError, HTTPException) as error:
            print("The site does not answer:", error, flush=True)
        time.sleep(2)


me = call("me/games/", {"games": ["blokus", "cardbattle"]})
while me:
    for challenge in me["challenges"]:
        call(f"matches/{challenge['id']}/join/", {})
    for match in me["matches"]:
        path = f"matches/{match['id']}/"
        if (offer := match["offer"]) and offer["by"] != match["seat"]:
            call(f"{path}{offer['kind']}/{ANSWERS[offer['kind']]}/", {})
        elif match["to_move"] == match["seat"] and (match := call(path)) and match["legal"]:
            call(path + "act/", {"action": choose(match), "ply": match["ply"]})
    me = call(f"me/?after={me['version']}")
