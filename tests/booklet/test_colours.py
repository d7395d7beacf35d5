import colorsys
import random

import pytest

from tilefolio.generator.drawing.colours import channels, lightness, with_lightness


def test_a_new_lightness_keeps_the_hue_and_saturation():
    chance = random.Random(1)
    for colour in ["#000000", "#ffffff", *("#" + chance.randbytes(3).hex() for _ in range(300))]:
        wanted = chance.uniform(0.05, 0.95)
        made = with_lightness(colour, wanted)
        assert lightness(made) == pytest.approx(wanted, abs=0.01)
        hue, _, saturation = colorsys.rgb_to_hls(*(part / 255 for part in channels(colour)))
        level = (max(channels(made)) + min(channels(made))) / 510
        judged = [255 * part for part in colorsys.hls_to_rgb(hue, level, saturation)]
        assert list(channels(made)) == pytest.approx(judged, abs=1.5)


def test_a_colour_for_no_piece_is_refused(run, tmp_path):
    done = run("booklet", "yasumi-3x20", "--colours", "Q=red,I=teal", "-o", tmp_path / "a.pdf")
    assert done.returncode == 2 and not list(tmp_path.iterdir())
    assert "--colours can't apply: there is no piece 'Q'" in done.stderr
