"""Pictures to upload as a crest."""

from io import BytesIO

from PIL import Image


def picture(size=(40, 20), kind="PNG", *, mode="RGB", colour="red", **options):
    file = BytesIO()
    Image.new(mode, size, colour).save(file, kind, **options)
    return file.getvalue()
