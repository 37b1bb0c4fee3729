"""A UCI engine that knows no chess: `fake_engine.py LOG ANSWERS`. It has no working options.

ANSWERS is JSON: for the last move of a position, or "" for none, the lines that `go` gets. Among
them `die` and `hang` are obeyed. LOG gets the process's id, and then every command.
"""

import json
import os
import sys
import time

answers, last = json.loads(sys.argv[2]), ""
default = answers.get("*", ["info depth 3 score cp 900", "bestmove (none)"])
with open(sys.argv[1], "a", buffering=1) as log:
    print("pid", os.getpid(), file=log)
    print("Fake 1.0, by nobody", flush=True)
    print("no network file", file=sys.stderr, flush=True)
    for command in sys.stdin:
        log.write(command)
        name, *words = command.split()
        if name == "position":
            last = words[-1] if "moves" in words else ""
        replies = {
            "uci": ["id name Fake", "option name Odd type spin default 9 min 1 max 2", "uciok"],
            "isready": ["readyok"],
            "go": answers.get(last, default),
            "quit": ["die"],
        }
        for reply in answers.get(name, replies.get(name, [])):
            if reply == "die":
                sys.exit(3)
            time.sleep(600) if reply == "hang" else print(reply, flush=True)
