"""The images in a request of any format. A `Message` holds only text, so they travel beside it."""

from typing import Any

from py_agent.wire.lenient import obj, string
from py_agent.wire.types import BadRequest, Json

MARK = "<__media__>"
"""Stands in the text where an image was."""

_OTHER_MEDIA = ("file", "input_file", "document", "input_audio")


def set_images_aside(body: Json) -> tuple[Json, list[str]]:
    """The body with `MARK` in place of each image, and the images in base64, in order."""
    images: list[str] = []

    def without_images(value: Any) -> Any:
        if isinstance(value, list):
            return [without_images(item) for item in value]
        kind = obj(value).get("type")
        if kind in _OTHER_MEDIA:
            raise BadRequest(f"It reads text and images, and was sent a part of type {kind!r}.")
        if kind in ("image_url", "input_image", "image"):
            images.append(_base64_of(value))
            return {"type": "text", "text": MARK}
        inner = {n: without_images(value[n]) for n in ("content", "output") if n in obj(value)}
        return value | inner if inner else value

    turns = {name: without_images(body[name]) for name in ("messages", "input") if name in body}
    return body | turns, images


def _base64_of(part: Json) -> str:
    address = string(obj(part.get("image_url")).get("url") or part.get("image_url"))
    inline = address.partition(";base64,")[2] if address.startswith("data:") else ""
    if data := inline or string(obj(part.get("source")).get("data")):
        return data
    raise BadRequest("It cannot fetch an image. Put the image itself in the request, in base64.")
