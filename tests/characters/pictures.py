from io import BytesIO

from django.core.files.uploadedfile import SimpleUploadedFile
from PIL import Image


def encoded(kind="PNG", size=(30, 40), mode="RGB", colour="teal", **options):
    data = BytesIO()
    Image.new(mode, size, colour).save(data, kind, **options)
    return data.getvalue()


def upload(data=None):
    return SimpleUploadedFile("face.png", encoded() if data is None else data)
