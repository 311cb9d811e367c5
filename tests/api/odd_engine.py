"""A GTP engine that plays its first legal move, starts only on e10, and misbehaves on request."""

import sys
import time
from dataclasses import replace
from pathlib import Path

from blokus import rules

# Each line of the file is what goes wrong with one `genmove`.
faults, state = Path(sys.argv[1]), rules.start({})
for line in sys.stdin:
    command, *words = line.split()
    answer = "="
    if command == "clear_board":
        state = rules.start({})
    elif command in ("play", "genmove"):
        state = replace(state, turn="bw".index(words[0]))
        move = words[1] if command == "play" else rules.notate(rules.legal(state)[0])
        if not state.placed and command == "play" and "e10" not in move.split(","):
            answer = "? b starts on e10"
        state = rules.apply(state, rules.parse(move))
        if command == "genmove":
            fault, _, rest = faults.read_text().partition("\n")
            faults.write_text(rest)
            if fault == "crash":
                sys.exit(3)
            time.sleep(60 * (fault == "hang"))
            answer = "thinking...\n= " + {"cheat": "a1", "resign": "resign"}.get(fault, move)
    else:
        answer = "? unknown command"
    print(answer + "\n", flush=True)
