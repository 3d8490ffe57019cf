"""Plots recordings of `pqs --xy --wav` as an oscilloscope would show them behind a sound card.

The card is a first-order 10 Hz high-pass filter and a steep 20 kHz low-pass filter. Each recording's last picture is drawn.

pip install -r .ci/requirements.txt
python .ci/xy_plot.py out.png opening.wav kings.wav cube.wav

The first is also printed in braille dots, for a manual page.
"""

import argparse
import wave

import numpy as np
from numpy.typing import NDArray
from PIL import Image

HIGH_PASS_HERTZ = 10
LOW_PASS_HERTZ = 20_000
# The low-pass filter goes from open to shut over this band.
TRANSITION_HERTZ = 4_000
OVERSAMPLING = 128
WIDTH = 1000
MARGIN = 30
# The light of a letter's stroke, as a rank among the lit pixels.
WHITE_PERCENTILE = 97
# The braille plot's dots each way, and the share of a letter's light that shows as a dot.
DOTS = 132
FAINTEST_DOT = 0.17
BRAILLE = 0x2800
BRAILLE_BITS = np.array([[0x01, 0x08], [0x02, 0x10], [0x04, 0x20], [0x40, 0x80]])

Samples = NDArray[np.float64]


def last_picture(path: str) -> tuple[Samples, int]:
    with wave.open(path) as recording:
        rate = recording.getframerate()
        frames = np.frombuffer(recording.readframes(recording.getnframes()), "<i2").reshape(-1, 2)
    second = frames[-rate:]
    period = next(length for length in range(1, rate) if np.array_equal(second[length:], second[:-length]))
    return second[:period].astype(np.float64), rate


def through_card(picture: Samples, rate: int) -> Samples:
    hertz = np.fft.rfftfreq(len(picture), 1 / rate)[:, None]
    high_pass = 1j * hertz / (HIGH_PASS_HERTZ + 1j * hertz)
    low_pass = 0.5 + 0.5 * np.sin(np.pi * np.clip((LOW_PASS_HERTZ - hertz) / TRANSITION_HERTZ, -0.5, 0.5))
    spectrum = np.fft.rfft(picture, axis=0) * high_pass * low_pass
    return np.fft.irfft(spectrum, len(picture) * OVERSAMPLING, axis=0)


def screen(path: Samples) -> Image.Image:
    """A square picture takes half the width, and a wide one all of it."""
    size = path.max(axis=0) - path.min(axis=0)
    width = WIDTH if size[0] > 2 * size[1] else WIDTH // 2
    pixels = (path - path.min(axis=0)) * (width - 2 * MARGIN) / size[0] + MARGIN
    height = int(pixels[:, 1].max()) + MARGIN
    light = np.histogram2d(height - pixels[:, 1], pixels[:, 0], (height, width), ((0, height), (0, width)))[0]
    for axis in (0, 1, 0, 1):
        light = 2 * light + np.roll(light, 1, axis) + np.roll(light, -1, axis)
    green = 1 - np.exp(-light / np.percentile(light[light > 0], WHITE_PERCENTILE))
    white = 0.7 * green**3
    return Image.fromarray((np.dstack([white, green, white]) * 255).astype(np.uint8))


def in_braille(path: Samples) -> str:
    light = np.histogram2d(-path[:, 1], path[:, 0], DOTS)[0]
    lit = light > FAINTEST_DOT * np.percentile(light[light > 0], WHITE_PERCENTILE)
    characters = lit.reshape(DOTS // 4, 4, DOTS // 2, 2).swapaxes(1, 2)
    codes = (characters * BRAILLE_BITS).sum(axis=(2, 3))
    return "\n".join("".join(chr(BRAILLE + code) if code else " " for code in row).rstrip() for row in codes)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("picture", help="the PNG file to write")
    parser.add_argument("recording", nargs="+")
    arguments = parser.parse_args()
    sheet = Image.new("RGB", (WIDTH, WIDTH * len(arguments.recording)))
    left = top = bottom = 0
    for name in arguments.recording:
        plot = screen(through_card(*last_picture(name)))
        if left + plot.width > WIDTH:
            left, top = 0, bottom
        sheet.paste(plot, (left, top))
        left += plot.width
        bottom = max(bottom, top + plot.height)
    sheet.crop((0, 0, WIDTH, bottom)).quantize(64, Image.Quantize.MAXCOVERAGE).save(arguments.picture, optimize=True)
    print(in_braille(through_card(*last_picture(arguments.recording[0]))))


if __name__ == "__main__":
    main()
