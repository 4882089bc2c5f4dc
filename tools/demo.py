#!/usr/bin/env python3
"""Films the real game while following its hints:  tools/demo.py target/release/potager docs/play.gif

It plays on a pseudo-terminal, and draws what the game sends: text, and pictures in kitty's protocol.
Needs what screenshot.py needs.
"""

import argparse
import base64
import fcntl
import math
import os
import re
import select
import struct
import subprocess
import tempfile
import termios
import time
import zlib
from pathlib import Path

from PIL import Image, ImageChops
from screenshot import HEIGHT, WIDTH, Pen, columns, restyle, tile

KEYS = {"↑": "\x1b[A", "↓": "\x1b[B", "→": "\x1b[C", "←": "\x1b[D"}
FRAME_END = b"\x1b[?2026l"
TOKEN = re.compile(r"\x1b\[([\d;?<>=]*)([@-~])|\x1b_G([^;\x1b]*);?([^\x1b]*)\x1b\\|(.)", re.DOTALL)
SHORTEST_FRAME_SECONDS = 0.025
PATIENCE_SECONDS = 20
# The one colour that the palette leaves free.
CLEAR = 255


class Terminal:
    """As much of one as the game uses."""

    def __init__(self, size: tuple[int, int]) -> None:
        self.size, self.pen, self.x, self.y = size, Pen(), 0, 0
        self.cells: dict[tuple[int, int], tuple[str, Pen]] = {}
        self.pictures: dict[str, tuple[tuple[int, int], Image.Image]] = {}
        self.command: dict[str, str] = {}
        self.payload = ""

    def feed(self, output: bytes) -> None:
        for parameters, verb, keys, payload, glyph in TOKEN.findall(output.decode()):
            if glyph:
                self.cells[self.x, self.y] = glyph, self.pen
                self.x += columns(glyph)
            elif keys:
                self.graphics(keys, payload)
            elif verb == "m":
                self.pen = restyle(self.pen, parameters)
            elif verb == "H":
                self.y, self.x = (int(number) - 1 for number in parameters.split(";"))
            elif verb == "G":
                self.x = int(parameters) - 1
            elif verb == "J":
                self.cells, self.pictures = {}, {}

    def graphics(self, keys: str, payload: str) -> None:
        self.command |= dict(key.split("=") for key in keys.split(","))
        self.payload += payload
        if self.command.get("m") == "1":
            return
        if self.command["a"] == "d":
            self.pictures.pop(self.command["i"], None)
        else:
            size = int(self.command["s"]), int(self.command["v"])
            picture = Image.frombytes("RGBA", size, zlib.decompress(base64.b64decode(self.payload)))
            self.pictures[self.command["i"]] = (self.x * WIDTH, self.y * HEIGHT), picture
        self.command, self.payload = {}, ""

    def text(self) -> str:
        return "".join(self.cells.get((x, y), " ")[0] for y in range(self.size[1]) for x in range(self.size[0]))

    def picture(self) -> Image.Image:
        image = Image.new("RGB", (self.size[0] * WIDTH, self.size[1] * HEIGHT))
        # From the right, so that a wide glyph covers the cell after it.
        for (x, y), (glyph, pen) in sorted(self.cells.items(), reverse=True):
            image.paste(tile(glyph, pen, (220, 220, 220), (16, 16, 16)), (x * WIDTH, y * HEIGHT))
        for corner, picture in self.pictures.values():
            image.paste(picture, corner, picture)
        return image


class Film:
    """A game, and each frame that it has sent, with its time."""

    def __init__(self, home: Path, command: list[str], size: tuple[int, int]) -> None:
        self.line, other_end = os.openpty()
        fcntl.ioctl(other_end, termios.TIOCSWINSZ, struct.pack("4H", size[1], size[0], 0, 0))
        variables = {"POTAGER_HOME": str(home), "TERM": "xterm", "COLORTERM": "truecolor", "LC_ALL": "C.UTF-8"}
        self.game = subprocess.Popen(command, stdin=other_end, stdout=other_end, env=variables, start_new_session=True)
        self.frames: list[tuple[float, bytes]] = []
        self.terminal, self.unfinished, self.read, self.start = Terminal(size), b"", 0, 0

    def roll(self, seconds: float) -> None:
        end = time.monotonic() + seconds
        while select.select([self.line], [], [], max(0, end - time.monotonic()))[0]:
            *whole, self.unfinished = (self.unfinished + os.read(self.line, 1 << 20)).split(FRAME_END)
            self.frames += [(time.monotonic(), frame) for frame in whole]

    def roll_until(self, pattern: str) -> re.Match[str]:
        """Reads the screen only once it is still, so as not to hold the game up."""
        end = time.monotonic() + PATIENCE_SECONDS
        while time.monotonic() < end:
            count = len(self.frames)
            self.roll(0.3)
            if len(self.frames) == count:
                self.terminal.feed(b"".join(frame for _, frame in self.frames[self.read :]))
                self.read = count
                if found := re.search(pattern, self.terminal.text()):
                    return found
        raise SystemExit(f"the game never showed {pattern!r}")

    def press(self, key: str) -> None:
        os.write(self.line, key.encode())

    def play(self, moves: int) -> None:
        self.roll_until("Start")
        self.press("\r")
        self.roll_until("Tab hint")
        self.start = len(self.frames) - 1
        for _ in range(moves):
            self.press("\t")
            way = self.roll_until("Hint[^:]*: ([↑↓←→])")[1]
            self.roll(0.5)
            self.press(" " + KEYS[way])
            if self.roll_until("Tab hint|Contract filled")[0] != "Tab hint":
                break

    def save(self, path: Path) -> None:
        terminal, images, times = Terminal(self.terminal.size), [], [0.0]
        for index, (moment, frame) in enumerate(self.frames):
            terminal.feed(frame)
            # A frame is dropped if even the next one comes too soon after the last that was kept.
            next_moment = self.frames[index + 1][0] if index + 1 < len(self.frames) else math.inf
            if index >= self.start and next_moment - times[-1] >= 2 * SHORTEST_FRAME_SECONDS:
                images.append(terminal.picture())
                times.append(moment)
        lengths = [min(round(100 * (end - start)) * 10, 900) for start, end in zip(times[1:], times[2:])] + [1500]
        # One palette for all, so that the file holds only what changes.
        sheet = Image.new("RGB", (images[0].width, images[0].height * len(images[::8])))
        for index, image in enumerate(images[::8]):
            sheet.paste(image, (0, index * image.height))
        palette = sheet.quantize(255, Image.Quantize.MEDIANCUT)
        whole = [image.quantize(palette=palette, dither=Image.Dither.NONE) for image in images]
        changes = [what_changed(before, after) for before, after in zip(whole, whole[1:])]
        options = {"duration": lengths, "loop": 0, "transparency": CLEAR, "disposal": 1, "optimize": False}
        whole[0].save(path, save_all=True, append_images=changes, **options)


def what_changed(before: Image.Image, after: Image.Image) -> Image.Image:
    numbers = [Image.frombytes("L", image.size, image.tobytes()) for image in (before, after)]
    changes = after.copy()
    changes.paste(CLEAR, mask=ImageChops.difference(*numbers).point(lambda difference: 0 if difference else 255))
    return changes


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("binary", type=Path)
    parser.add_argument("output", type=Path)
    parser.add_argument("--campaign", default="garden")
    parser.add_argument("--level", default="8")
    parser.add_argument("--seed", default="2")
    parser.add_argument("--moves", type=int, default=2, help="at most 3, the hints that a level gives")
    parser.add_argument("--size", type=int, nargs=2, default=(80, 26), metavar=("COLUMNS", "ROWS"))
    parser.add_argument("--half-blocks", action="store_true", help="as in a terminal without pictures")
    options = parser.parse_args()
    command = [str(options.binary.resolve()), "play", options.campaign, "--lang", "en"]
    command += ["--level", options.level, "--seed", options.seed]
    with tempfile.TemporaryDirectory() as folder:
        pictures = "off" if options.half_blocks else "kitty"
        Path(folder, "settings.toml").write_text(f"pictures = '{pictures}'\nsound = false\n")
        film = Film(Path(folder), command, tuple(options.size))
        try:
            film.play(options.moves)
        finally:
            film.game.kill()
    film.save(options.output)


if __name__ == "__main__":
    main()
