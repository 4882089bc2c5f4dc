#!/usr/bin/env python3
"""Plays a level through `potager serve`: python3 bot.py garden --level 3"""
import json
import subprocess
import sys


def choose(position):
    """The largest figure comes first in `turns`. Of the first few swaps, take the lowest: it stirs most."""
    best = position["turns"][:3]
    swaps = [turn for turn in best if "@" not in turn and "=" not in turn]
    if not swaps:
        return best[0]
    return max(swaps, key=lambda swap: int(swap.split(",")[0]))


command = ["potager", "serve", *sys.argv[1:]]
with subprocess.Popen(command, stdin=subprocess.PIPE, stdout=subprocess.PIPE, encoding="utf-8") as game:
    position = json.loads(game.stdout.readline() or sys.exit(1))
    while position["outcome"] is None:
        turn = choose(position)
        print(turn, file=game.stdin, flush=True)
        answer = json.loads(game.stdout.readline())
        if "error" in answer:
            # Where items are hidden, a turn may be only a guess.
            position["turns"].remove(turn)
        else:
            position = answer
            print(f"{turn:12} score {position['score']}, needed {position['needed']}")
print(position["outcome"])
