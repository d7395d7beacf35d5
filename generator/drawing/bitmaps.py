"""The user's pictures: reading them, and making them ready for print."""

import io
from pathlib import Path

import PIL.Image
import PIL.ImageOps

from tilefolio.common.errors import InputError
from tilefolio.common.limits import IMAGE_PIXELS


def read_bitmap(path: Path) -> PIL.Image.Image:
    """The picture the right way up, in RGBA. Its `format` is the file's."""
    try:
        with PIL.Image.open(path, formats=("PNG", "JPEG", "GIF", "WEBP")) as opened:
            IMAGE_PIXELS.check(opened.width * opened.height, path)
            upright = PIL.ImageOps.exif_transpose(opened)
            if upright.mode.startswith("I"):  # 16 bits of grey, which `convert` would clip
                upright = upright.point(lambda level: level / 256)
            upright = upright.convert("RGBA")
            upright.format = opened.format
            return upright
    except PIL.Image.DecompressionBombError:
        raise IMAGE_PIXELS.refusal(2 * (PIL.Image.MAX_IMAGE_PIXELS or 0), path) from None
    except (OSError, ValueError, SyntaxError) as error:
        cause = getattr(error, "strerror", None)
        raise InputError(cause or "it is no PNG or JPEG picture, or a damaged one.", path) from None


def opaque(picture: PIL.Image.Image, ground: str = "white") -> PIL.Image.Image:
    """The picture laid on a colour, since print shops ask for no transparency."""
    under = PIL.Image.new("RGBA", picture.size, ground)
    return PIL.Image.alpha_composite(under, picture).convert("RGB")


def encoded(picture: PIL.Image.Image, kind: str | None = "PNG") -> bytes:
    """As JPEG if that is the `kind`, and otherwise as PNG."""
    picture.save(data := io.BytesIO(), "JPEG" if kind == "JPEG" else "PNG", quality=95)
    return data.getvalue()
