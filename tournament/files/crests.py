"""Turns an upload into a small PNG of our own making. Nothing else of the file is kept."""

import warnings
from io import BytesIO

from django.utils.translation import gettext as _
from PIL import Image, ImageOps

from scoring.refusals import InvalidError

MOST_MEGABYTES = 10
MOST_BYTES = MOST_MEGABYTES * 1024 * 1024
MOST_MEGAPIXELS = 25
SIDE = 400
"""Enough for 35 mm on paper."""
_FORMATS = ("PNG", "JPEG", "WEBP", "GIF", "BMP")

# Pillow warns of a huge picture before `_decoded` can refuse it.
warnings.simplefilter("ignore", Image.DecompressionBombWarning)


def read_crest(upload: bytes) -> bytes:
    if len(upload) > MOST_BYTES:
        raise _too_large()
    try:
        picture = _decoded(upload)
    except Image.DecompressionBombError:
        raise _too_large() from None
    # Pillow's decoders raise all of these for a damaged file.
    except (OSError, SyntaxError, ValueError, EOFError):
        message = _("This is not a whole PNG, JPEG, WebP, GIF or BMP picture. Save it as one.")
        raise InvalidError(message, field="crest") from None
    # A phone's photo says where it was taken.
    picture.info.clear()
    png = BytesIO()
    picture.save(png, "PNG")
    return png.getvalue()


def _decoded(upload: bytes) -> Image.Image:
    with Image.open(BytesIO(upload), formats=_FORMATS) as opened:
        # Only the header has been read. A JPEG can be decoded at an eighth of its size.
        opened.draft(None, (2 * SIDE, 2 * SIDE))
        if opened.width * opened.height > MOST_MEGAPIXELS * 1_000_000:
            raise _too_large()
        picture = ImageOps.exif_transpose(opened)
    if picture.mode == "I;16":
        # `convert` would clip a scanner's 16 bits of grey, and not scale them.
        picture = picture.point(lambda grey: grey / 256)
    picture = picture.convert("RGBA")
    picture.thumbnail((SIDE, SIDE))
    return picture


def _too_large() -> InvalidError:
    message = _(
        "A crest is at most %(size)s MB and %(pixels)s million pixels. Save a smaller copy."
    )
    return InvalidError(
        message % {"size": MOST_MEGABYTES, "pixels": MOST_MEGAPIXELS}, field="crest"
    )
