#!/usr/bin/env python3
"""Films the real game in tmux while following its hints:  tools/demo.py target/release/potager docs/play.gif

Needs tmux, and what screenshot.py needs.
"""

import argparse
import re
import subprocess
import tempfile
import time
from pathlib import Path

from PIL import Image
from screenshot import picture

COLUMNS, ROWS = 108, 41
KEYS = {"↑": "Up", "↓": "Down", "←": "Left", "→": "Right"}
FRAME_SECONDS = 0.04
PATIENCE_SECONDS = 20


class Film:
    """A game in a tmux server of its own, and each picture that it has shown, with its time."""

    def __init__(self, folder: Path, command: list[str]) -> None:
        self.server = ["tmux", "-u", "-S", str(folder / "tmux"), "-f", "/dev/null"]
        self.frames: list[tuple[float, str]] = []
        surroundings = ["env", f"POTAGER_HOME={folder}", "COLORTERM=truecolor", "NO_COLOR=", "COLORFGBG="]
        self.tmux("new-session", "-d", "-x", str(COLUMNS), "-y", str(ROWS), *surroundings, *command, "--lang", "en")

    def tmux(self, *arguments: str) -> str:
        return subprocess.run([*self.server, *arguments], check=True, capture_output=True, encoding="utf-8").stdout

    def roll(self, seconds: float) -> None:
        end = time.monotonic() + seconds
        while (now := time.monotonic()) < end:
            capture = self.tmux("capture-pane", "-p", "-e", "-N")
            if not self.frames or capture != self.frames[-1][1]:
                self.frames.append((now, capture))
            time.sleep(max(0, now + FRAME_SECONDS - time.monotonic()))

    def roll_until(self, pattern: str) -> re.Match[str]:
        end = time.monotonic() + PATIENCE_SECONDS
        while not (found := re.search(pattern, screen := self.tmux("capture-pane", "-p"))):
            if time.monotonic() > end:
                raise SystemExit(f"the game never showed {pattern!r}:\n{screen}")
            self.roll(FRAME_SECONDS)
        return found

    def press(self, key: str, then: float) -> None:
        self.tmux("send-keys", key)
        self.roll(then)

    def play(self, moves: int) -> None:
        self.roll_until("Start")
        self.press("Enter", then=0.2)
        self.roll_until("Tab hint")
        self.frames.clear()
        self.roll(1)
        for _ in range(moves):
            self.tmux("send-keys", "Tab")
            way = self.roll_until("Hint: (.)")[1]
            self.press("Space", then=0.7)
            self.press(KEYS[way], then=0.3)
            is_over = self.roll_until("Tab hint|Contract filled!")[0] != "Tab hint"
            self.roll(0.4)
            if is_over:
                break

    def save(self, path: Path) -> None:
        images = [picture(capture) for _, capture in self.frames]
        times = [moment for moment, _ in self.frames]
        lengths = [round(100 * (end - start)) * 10 for start, end in zip(times, times[1:])] + [1500]
        # One palette for all, so that the file holds only what changes.
        sheet = Image.new("RGB", (images[0].width, images[0].height * len(images[::8])))
        for index, image in enumerate(images[::8]):
            sheet.paste(image, (0, index * image.height))
        palette = sheet.quantize(255, Image.Quantize.MEDIANCUT)
        first, *rest = (image.quantize(palette=palette, dither=Image.Dither.NONE) for image in images)
        first.save(path, save_all=True, append_images=rest, duration=lengths, loop=0)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("binary", type=Path)
    parser.add_argument("output", type=Path)
    parser.add_argument("--campaign", default="garden")
    parser.add_argument("--level", default="8")
    parser.add_argument("--seed", default="1")
    parser.add_argument("--moves", type=int, default=3)
    options = parser.parse_args()
    command = [str(options.binary.resolve()), "play", options.campaign]
    command += ["--level", options.level, "--seed", options.seed]
    with tempfile.TemporaryDirectory() as folder:
        film = Film(Path(folder), command)
        try:
            film.play(options.moves)
        finally:
            film.tmux("kill-server")
    film.save(options.output)


if __name__ == "__main__":
    main()
