#!/usr/bin/env python3
"""Films the real game while following its hints:  tools/demo.py target/release/potager docs/play.gif

It plays on a pseudo-terminal, and draws what the game sends: text, and pictures in kitty's protocol.
Needs what screenshot.py needs.
"""

import argparse
import base64
import fcntl
import io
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
        self.images: dict[str, Image.Image] = {}
        # By image and placement: its z, its corner, and the part of the image that shows.
        self.placements: dict[tuple[str, str], tuple[int, tuple[int, int], Image.Image]] = {}
        self.command: dict[str, str] = {}
        self.payload = ""

    def feed(self, output: bytes) -> None:
        for parameters, verb, keys, payload, glyph in TOKEN.findall(output.decode()):
            if glyph == "\r":
                self.x = 0
            elif glyph:
                self.cells[self.x, self.y] = glyph, self.pen
                self.x += columns(glyph)
            elif keys:
                self.graphics(keys, payload)
            elif verb == "m":
                self.pen = restyle(self.pen, parameters)
            elif verb == "H":
                self.y, self.x = (int(number) - 1 for number in parameters.split(";"))
            elif verb == "d":
                self.y = int(parameters) - 1
            elif verb == "G":
                self.x = int(parameters) - 1
            elif verb == "J":
                self.cells = {}

    def graphics(self, keys: str, payload: str) -> None:
        self.command |= dict(key.split("=") for key in keys.split(","))
        self.payload += payload
        if self.command.get("m") == "1":
            return
        image, placement = self.command["i"], self.command.get("p")
        if self.command["a"] == "t":
            self.images[image] = decoded(self.command, base64.b64decode(self.payload))
        elif self.command["a"] == "p":
            self.place(image, self.command["p"])
        elif self.command["a"] == "d":
            for key in [key for key in self.placements if key[0] == image and placement in (None, key[1])]:
                del self.placements[key]
        self.command, self.payload = {}, ""

    def place(self, image: str, placement: str) -> None:
        number = {key: int(self.command.get(key, 0)) for key in "xywhXYz"}
        part = self.images[image]
        if number["w"]:
            part = part.crop((number["x"], number["y"], number["x"] + number["w"], number["y"] + number["h"]))
        corner = self.x * WIDTH + number["X"], self.y * HEIGHT + number["Y"]
        self.placements[image, placement] = number["z"], corner, part

    def text(self) -> str:
        return "".join(self.cells.get((x, y), " ")[0] for y in range(self.size[1]) for x in range(self.size[0]))

    def picture(self) -> Image.Image:
        image = Image.new("RGB", (self.size[0] * WIDTH, self.size[1] * HEIGHT))
        # From the right, so that a wide glyph covers the cell after it.
        for (x, y), (glyph, pen) in sorted(self.cells.items(), reverse=True):
            image.paste(tile(glyph, pen, (220, 220, 220), (16, 16, 16)), (x * WIDTH, y * HEIGHT))
        for _, corner, picture in sorted(self.placements.values(), key=lambda placement: placement[0]):
            image.paste(picture, corner, picture)
        return image


def decoded(command: dict[str, str], data: bytes) -> Image.Image:
    if command["f"] == "100":
        return Image.open(io.BytesIO(data)).convert("RGBA")
    mode = "RGB" if command["f"] == "24" else "RGBA"
    return Image.frombytes(mode, (int(command["s"]), int(command["v"])), zlib.decompress(data)).convert("RGBA")


class Film:
    """A game, and each frame that it has sent, with its time."""

    def __init__(self, home: Path, command: list[str], size: tuple[int, int]) -> None:
        self.line, other_end = os.openpty()
        window = struct.pack("4H", size[1], size[0], size[0] * WIDTH, size[1] * HEIGHT)
        fcntl.ioctl(other_end, termios.TIOCSWINSZ, window)
        variables = {"POTAGER_HOME": str(home), "TERM": "xterm-kitty", "LC_ALL": "C.UTF-8"}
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
    parser.add_argument("--size", type=int, nargs=2, default=(100, 26), metavar=("COLUMNS", "ROWS"))
    parser.add_argument("--blocks", choices=["octants", "sextants", "halves"], help="in place of real pictures")
    options = parser.parse_args()
    command = [str(options.binary.resolve()), "play", options.campaign, "--lang", "en"]
    command += ["--level", options.level, "--seed", options.seed]
    with tempfile.TemporaryDirectory() as folder:
        look = f"pictures = 'off'\nblocks = '{options.blocks}'" if options.blocks else ""
        Path(folder, "settings.toml").write_text(f"{look}\nsound = false\n")
        film = Film(Path(folder), command, tuple(options.size))
        try:
            film.play(options.moves)
        finally:
            film.game.kill()
    film.save(options.output)


if __name__ == "__main__":
    main()
