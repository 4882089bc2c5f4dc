#!/usr/bin/env python3
"""Draws a tmux pane as a PNG:  tmux capture-pane -p -e -N | tools/screenshot.py picture.png

Needs Pillow, and the fonts DejaVu Sans Mono and Noto Color Emoji.
"""

import argparse
import re
import sys
import unicodedata
from collections.abc import Iterator
from dataclasses import dataclass, replace
from functools import cache
from pathlib import Path

from PIL import Image, ImageColor, ImageDraw, ImageFont

Rgb = tuple[int, ...]

WIDTH, HEIGHT, FONT_SIZE = 10, 20, 16
SIXTEEN = (
    "000000 cd3131 0dbc79 c19c00 2472c8 bc3fbc 11a8cd cccccc 767676 f14c4c 23d18b f5f543 3b8eea d670d6 29b8db ffffff"
).split()
# The shapes that older characters have, which the runs of sextants and of octants leave out.
OLDER_SEXTANTS = {0, 21, 42, 63}
OLDER_OCTANTS = set(bytes.fromhex("00 01 02 03 05 0a 0f 14 28 3f 40 50 55 5a 5f 80 a0 a5 aa af c0 f0 f5 fa fc ff"))


def run(first: int, rows: int, older: set[int]) -> dict[str, tuple[int, int]]:
    shapes = (shape for shape in range(4**rows) if shape not in older)
    return {chr(first + nth): (rows, shape) for nth, shape in enumerate(shapes)}


# For each block of two columns: its rows, and a bit for each part that it fills, in reading order.
BLOCKS = {glyph: (2, shape) for shape, glyph in enumerate("▘▝▀▖▌▞▛▗▚▐▜▄▙▟█", 1)}
BLOCKS |= run(0x1FB00, 3, OLDER_SEXTANTS) | run(0x1CD00, 4, OLDER_OCTANTS)
SHADES = {"░": 0.25, "▒": 0.5, "▓": 0.75}
FLAGS = {1: "bold", 2: "faint", 4: "underlined", 7: "reverse"}


@dataclass(frozen=True)
class Pen:
    fg: Rgb | None = None
    bg: Rgb | None = None
    bold: bool = False
    faint: bool = False
    underlined: bool = False
    reverse: bool = False


def indexed(index: int) -> Rgb:
    if index < 16:
        return ImageColor.getrgb("#" + SIXTEEN[index])
    if index >= 232:
        return (8 + 10 * (index - 232),) * 3
    return tuple((0, 95, 135, 175, 215, 255)[(index - 16) // step % 6] for step in (36, 6, 1))


def restyle(pen: Pen, parameters: str) -> Pen:
    """The pen after one SGR escape sequence."""
    codes = (int(code or 0) for code in re.split("[;:]", parameters))
    for code in codes:
        side = "bg" if code // 10 in (4, 10) else "fg"
        if code == 0:
            pen = Pen()
        elif code == 22:
            pen = replace(pen, bold=False, faint=False)
        elif code < 30 and code % 20 in FLAGS:
            pen = replace(pen, **{FLAGS[code % 20]: code < 20})
        elif code in (38, 48):
            colour = indexed(next(codes)) if next(codes) == 5 else (next(codes), next(codes), next(codes))
            pen = replace(pen, **{side: colour})
        elif code in (39, 49):
            pen = replace(pen, **{side: None})
        elif code // 10 in (3, 4, 9, 10):
            pen = replace(pen, **{side: indexed(code % 10 + (8 if code >= 90 else 0))})
    return pen


def columns(glyph: str) -> int:
    if glyph in BLOCKS:
        return 1
    if unicodedata.category(glyph) in ("Mn", "Cf"):
        return 0
    return 2 if unicodedata.east_asian_width(glyph) in "WF" else 1


def cells(capture: str) -> Iterator[tuple[int, int, str, Pen]]:
    pen = Pen()
    for row, line in enumerate(capture.splitlines()):
        column = 0
        for parameters, glyph in re.findall(r"\x1b\[([\d;:]*)m|(.)", line):
            if not glyph:
                pen = restyle(pen, parameters)
            elif columns(glyph):
                yield column, row, glyph, pen
                column += columns(glyph)


def mix(start: Rgb, end: Rgb, share: float) -> Rgb:
    return tuple(round(a + (b - a) * share) for a, b in zip(start, end))


@cache
def font(name: str, size: int) -> ImageFont.FreeTypeFont:
    return ImageFont.truetype(name, size)


@cache
def tile(glyph: str, pen: Pen, ink: Rgb, paper: Rgb) -> Image.Image:
    fg, bg = pen.fg or ink, pen.bg or paper
    if pen.reverse:
        fg, bg = bg, fg
    if pen.faint:
        fg = mix(bg, fg, 0.6)
    image = Image.new("RGB", (WIDTH * columns(glyph), HEIGHT), mix(bg, fg, SHADES.get(glyph, 0)))
    draw = ImageDraw.Draw(image)
    if glyph in BLOCKS:
        rows, shape = BLOCKS[glyph]
        for part in range(2 * rows):
            row, x = part // 2, part % 2 * WIDTH // 2
            if shape >> part & 1:
                image.paste(fg, (x, row * HEIGHT // rows, x + WIDTH // 2, (row + 1) * HEIGHT // rows))
    elif "▁" <= glyph <= "▇":
        image.paste(fg, (0, HEIGHT * (ord("█") - ord(glyph)) // 8, WIDTH, HEIGHT))
    elif "▉" <= glyph <= "▏":
        image.paste(fg, (0, 0, WIDTH * (ord("▐") - ord(glyph)) // 8, HEIGHT))
    elif columns(glyph) == 2:
        # The emoji font has pictures of one size only.
        emoji = Image.new("RGB", (136, 136), bg)
        ImageDraw.Draw(emoji).text((0, 4), glyph, font=font("NotoColorEmoji.ttf", 109), embedded_color=True)
        return emoji.resize(image.size, Image.Resampling.LANCZOS)
    elif "─" <= glyph <= "╿":
        # Drawn a little large, so that the lines of neighbouring cells meet.
        draw.text((WIDTH / 2, HEIGHT / 2), glyph, fg, font("DejaVuSansMono.ttf", FONT_SIZE + 2), anchor="mm")
    elif glyph not in SHADES:
        face = font("DejaVuSansMono-Bold.ttf" if pen.bold else "DejaVuSansMono.ttf", FONT_SIZE)
        draw.text((WIDTH / 2, HEIGHT / 2), glyph, fg, face, anchor="mm")
    if pen.underlined:
        draw.line((0, HEIGHT - 2, image.width, HEIGHT - 2), fg)
    return image


def picture(capture: str, light: bool = False) -> Image.Image:
    """The text of `tmux capture-pane -p -e -N`, as a terminal with a dark or a light background shows it."""
    ink, paper = ((30, 30, 30), (255, 255, 255)) if light else ((220, 220, 220), (16, 16, 16))
    found = list(cells(capture))
    width = max((column + columns(glyph) for column, _, glyph, _ in found), default=1)
    image = Image.new("RGB", (width * WIDTH, max(len(capture.splitlines()), 1) * HEIGHT), paper)
    for column, row, glyph, pen in found:
        image.paste(tile(glyph, pen, ink, paper), (column * WIDTH, row * HEIGHT))
    return image


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("output", type=Path)
    parser.add_argument("--light", action="store_true", help="a terminal whose own background is white")
    options = parser.parse_args()
    picture(sys.stdin.buffer.read().decode(errors="replace"), options.light).save(options.output)


if __name__ == "__main__":
    main()
