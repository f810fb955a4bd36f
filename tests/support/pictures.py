"""Making and sending photographs."""

from io import BytesIO

from PIL import Image

from tests.support.scene import headers_of


def saved(image: Image.Image, kind: str = "JPEG", **options: object) -> bytes:
    image.save(file := BytesIO(), kind, **options)
    return file.getvalue()


def photograph(colour="red", size=(40, 30)):
    return saved(Image.new("RGB", size, colour))


def opened(content):
    return Image.open(BytesIO(content))


async def upload(user, picture_id, content):
    return await user.http.put(f"/v1/pictures/{picture_id}", content=content, headers=headers_of(user))
