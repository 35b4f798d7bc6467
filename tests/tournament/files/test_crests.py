import random
from io import BytesIO

import pytest
from PIL import ExifTags, Image

from scoring.refusals import InvalidError
from tests.crests import picture
from tournament.files.crests import MOST_BYTES, read_crest

RED = (255, 0, 0, 255)


def read(upload):
    return Image.open(BytesIO(read_crest(upload)))


@pytest.mark.parametrize(
    ("kind", "mode", "colour", "seen"),
    [
        ("PNG", "RGBA", (255, 0, 0, 0), (0, 0, 0, 0)),
        ("PNG", "I;16", 0x8000, (128, 128, 128, 255)),
        ("JPEG", "CMYK", (0, 255, 255, 0), RED),
        ("GIF", "P", "red", RED),
        ("WEBP", "RGB", "red", RED),
        ("BMP", "RGB", "red", RED),
    ],
)
def test_any_usual_picture_becomes_a_small_png(kind, mode, colour, seen):
    crest = read(picture((1000, 500), kind, mode=mode, colour=colour))
    assert (crest.format, crest.size) == ("PNG", (400, 200))
    assert crest.getpixel((9, 9)) == pytest.approx(seen, abs=3)


def test_a_phones_photo_is_turned_upright_and_tells_nothing_of_itself():
    exif = Image.Exif()
    exif[ExifTags.Base.Orientation], exif[ExifTags.Base.Artist] = 6, "Zz-ada"
    png = read_crest(picture((8000, 4000), "JPEG", mode="L", exif=exif))
    assert (Image.open(BytesIO(png)).size, b"Zz-ada" in png) == ((200, 400), False)


def test_a_picture_past_a_limit_is_refused_from_its_header_alone():
    for upload in (
        picture((6000, 6000), mode="1", colour=0)[:100],
        picture((20000, 20000), mode="1", colour=0)[:100],
        picture().ljust(MOST_BYTES + 1),
    ):
        with pytest.raises(InvalidError, match="at most 10 MB and 25 million"):
            read_crest(upload)


@pytest.mark.parametrize("upload", [b"", b"<svg/>", picture(kind="TIFF"), picture((99, 99))[:70]])
def test_anything_else_is_refused_by_name(upload):
    with pytest.raises(InvalidError, match="not a whole PNG"):
        read_crest(upload)


@pytest.mark.parametrize("kind", ["PNG", "JPEG", "WEBP", "GIF", "BMP"])
def test_a_damaged_picture_is_read_or_refused(kind):
    chance, whole = random.Random(1), picture((8, 8), kind)
    for _ in range(100):
        upload = bytearray(whole)
        upload[chance.randrange(len(upload))] = chance.randrange(256)
        try:
            assert max(read(bytes(upload)).size) <= 400
        except InvalidError:
            continue
