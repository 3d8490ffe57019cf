"""Takes a picture of the real console: runs a command on a pseudo-terminal, types at it, and paints its screen.

pip install -r .ci/requirements.txt
python .ci/screenshot.py out.png --size 80x24 --keys '11-15\\r' -- target/release/pqs checkers
"""

import argparse
import fcntl
import os
import pty
import re
import select
import signal
import struct
import tempfile
import termios
import time

import pyte
from PIL import Image, ImageDraw, ImageFont
from pyte.screens import Char

CELL_WIDTH, CELL_HEIGHT, FONT_SIZE = 9, 18, 15
PAUSE_SECONDS = 2
BRAILLE = 0x2800
# The column and row of each of a braille character's bits.
BRAILLE_DOTS = [(0, 0), (0, 1), (0, 2), (1, 0), (1, 1), (1, 2), (0, 3), (1, 3)]
# Terminals draw these themselves, so that they join up. Each one's index has a bit for each quarter that it fills.
QUADRANTS = " ▘▝▀▖▌▞▛▗▚▐▜▄▙▟█"
BARS = " ▁▂▃▄▅▆▇"
NAMED = {"brown": "#cdcd00", "green": "#00cd00", "brightgreen": "#00ff00", "brightbrown": "#ffff00"}


def capture(command: list[str], columns: int, rows: int, keys: list[str]) -> pyte.Screen:
    """Types each piece of `keys` after a pause, and after any thinking. The command gets a state folder of its own."""
    screen = pyte.Screen(columns, rows)
    stream = pyte.ByteStream(screen)
    with tempfile.TemporaryDirectory() as home:
        process, terminal = pty.fork()
        if process == 0:
            fcntl.ioctl(0, termios.TIOCSWINSZ, struct.pack("HHHH", rows, columns, 0, 0))
            os.execvpe(
                command[0], command, {**os.environ, "TERM": "xterm-256color", "LC_ALL": "C.UTF-8", "PQS_HOME": home}
            )
        for piece in ["", *keys]:
            os.write(terminal, piece.encode().decode("unicode_escape").encode())
            while True:
                end = time.monotonic() + PAUSE_SECONDS
                while (left := end - time.monotonic()) > 0 and select.select([terminal], [], [], left)[0]:
                    stream.feed(os.read(terminal, 1 << 16))
                if not re.search("CTRL-. stops", screen.display[-1]):
                    break
        os.kill(process, signal.SIGKILL)
        os.waitpid(process, 0)
    return screen


def colour(name: str, default: str) -> str:
    if name == "default":
        return default
    return (
        f"#{name}"
        if all(digit in "0123456789abcdef" for digit in name)
        else NAMED.get(name, name.removeprefix("bright"))
    )


def paint(screen: pyte.Screen, light: bool) -> Image.Image:
    fonts = [ImageFont.truetype(name, FONT_SIZE) for name in ("DejaVuSansMono.ttf", "DejaVuSansMono-Bold.ttf")]
    image = Image.new("RGB", (screen.columns * CELL_WIDTH, screen.lines * CELL_HEIGHT))
    for row in range(screen.lines):
        for column in range(screen.columns):
            character = screen.buffer[row][column]
            if not screen.cursor.hidden and (column, row) == (screen.cursor.x, screen.cursor.y):
                character = character._replace(reverse=True)
            image.paste(paint_cell(character, fonts[character.bold], light), (column * CELL_WIDTH, row * CELL_HEIGHT))
    return image


def paint_cell(character: Char, font: ImageFont.FreeTypeFont, light: bool) -> Image.Image:
    ink = colour(character.fg, "#202020" if light else "#d0d0d0")
    ground = colour(character.bg, "#ffffff" if light else "#000000")
    if character.reverse:
        ink, ground = ground, ink
    cell = Image.new("RGB", (CELL_WIDTH, CELL_HEIGHT), ground)
    draw = ImageDraw.Draw(cell)
    bits = ord(character.data or " ") - BRAILLE
    if character.data in QUADRANTS:
        for bit in range(4):
            if QUADRANTS.index(character.data) >> bit & 1:
                x, y = bit % 2 * CELL_WIDTH / 2, bit // 2 * CELL_HEIGHT / 2
                draw.rectangle((x, y, x + CELL_WIDTH / 2 - 0.5, y + CELL_HEIGHT / 2 - 0.5), ink)
    elif character.data in BARS:
        draw.rectangle((0, CELL_HEIGHT * (1 - BARS.index(character.data) / 8), CELL_WIDTH, CELL_HEIGHT), ink)
    elif 0 <= bits < 1 << len(BRAILLE_DOTS):
        for bit, (dot_column, dot_row) in enumerate(BRAILLE_DOTS):
            if bits >> bit & 1:
                x, y = 1 + dot_column * CELL_WIDTH / 2, 1 + dot_row * CELL_HEIGHT / 4
                draw.rectangle((int(x), int(y), int(x) + 2, int(y) + 2), ink)
    else:
        draw.text((0, 0), character.data, ink, font)
    return cell


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("picture", help="the PNG file to write")
    parser.add_argument("--size", default="80x24", help="columns and rows")
    parser.add_argument("--keys", action="append", default=[], help="keys to type, with escapes; may be repeated")
    parser.add_argument("--light", action="store_true", help="a window with a light background")
    parser.add_argument("command", nargs="+")
    arguments = parser.parse_args()
    columns, rows = map(int, arguments.size.split("x"))
    screen = capture(arguments.command, columns, rows, arguments.keys)
    paint(screen, arguments.light).quantize(method=Image.Quantize.MAXCOVERAGE).save(arguments.picture, optimize=True)


if __name__ == "__main__":
    main()
