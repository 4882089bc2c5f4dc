#!/usr/bin/env python3
"""Makes docs/thesaurus.png: walks the real game into a drawn hall, in tmux, and draws what the terminal shows.

Usage: tools/thesaurus_picture.py target/release/potager
"""

import os
import subprocess
import sys
import tempfile
import time
from pathlib import Path

from screenshot import picture

ROOT = Path(__file__).resolve().parent.parent
SIDE, STEPS = 31, 5
# From the northern border down to the pen, in the middle of the maze.
HALL = """
###.###
###.###
###.###
###.###
###.##R
###.##.
##.....
##ATX.#
##....#
###.###
###.###
###.###
###.###
##...##
##...##
##...##
""".split()


def level() -> str:
    """The eighth level's look, with the hall for its maze."""
    rows = [row.center(SIDE, "#") for row in ["", *HALL] + [""] * (SIDE - 1 - len(HALL))]
    look = (ROOT / "levels/thesaurus/8.toml").read_text().partition("[look]")[2]
    return "\n".join(['game = "maze"', 'name = "The catacombs"', "openers = 3", "maze = '''", *rows, "'''", "[look]", look])


def main() -> None:
    binary = Path(sys.argv[1]).resolve()
    with tempfile.TemporaryDirectory() as home:
        Path(home, "Thesaurus.toml").write_text(level())
        Path(home, "settings.toml").write_text("sound = false")
        environment = os.environ | {"POTAGER_HOME": home, "COLORTERM": "truecolor", "NO_COLOR": ""}

        def tmux(*arguments: str) -> str:
            command = ["tmux", "-u", "-f", os.devnull, "-S", f"{home}/socket", *arguments]
            return subprocess.check_output(command, env=environment, cwd=home, text=True)

        tmux("new-session", "-d", "-x", "150", "-y", "46", str(binary), "play", "Thesaurus.toml", "--lang", "en")
        try:
            while "Find the treasure" not in tmux("capture-pane", "-p"):
                time.sleep(0.1)
            for key in ["Enter"] + ["Up"] * STEPS:
                tmux("send-keys", key)
                time.sleep(0.8)
            # The chest takes seven seconds to turn round, and shows its gold best at this point.
            while " 49 s" not in tmux("capture-pane", "-p"):
                time.sleep(0.02)
            picture(tmux("capture-pane", "-p", "-e", "-N")).save(ROOT / "docs/thesaurus.png", optimize=True)
        finally:
            tmux("kill-server")


if __name__ == "__main__":
    main()
