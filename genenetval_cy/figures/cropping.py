"""Cutting pictures of one window down to what is drawn in it, at a chosen printed width."""

import io
import math
import re
from dataclasses import dataclass

from lxml import etree

_MARGIN = 0.02
"""On each side, as a share of the drawing's longer side."""
_POINTS_PER_INCH = 72


@dataclass(frozen=True)
class Crop:
    """A rectangle in a window that is 1 high and `window` wide, from its top left."""

    left: float
    top: float
    width: float
    height: float
    window: float


def is_blank(picture: bytes) -> bool:
    """Whether a PNG is all of one colour."""
    from PIL import Image

    return Image.open(io.BytesIO(picture)).convert("RGB").getcolors(1) is not None


def around_ink(picture: bytes) -> Crop | None:
    """What differs from a PNG's background, with a margin. None if that does not fit inside."""
    from PIL import Image, ImageChops

    image = Image.open(io.BytesIO(picture)).convert("RGB")
    background = Image.new("RGB", image.size, image.getpixel((0, 0)))
    ink = ImageChops.difference(image, background).getbbox()
    if ink is None:
        return None
    left, top, right, bottom = (side / image.height for side in ink)
    margin, window = _MARGIN * max(right - left, bottom - top), image.width / image.height
    if min(left, top, window - right, 1 - bottom) <= margin:
        return None
    size = (right - left + 2 * margin, bottom - top + 2 * margin)
    return Crop(left - margin, top - margin, *size, window)


def png(picture: bytes, crop: Crop, pixels: int, dpi: int) -> bytes:
    """The picture must be of a height at which the crop is `pixels` wide."""
    # `Image.open` would take a large window for a decompression bomb.
    from PIL.PngImagePlugin import PngImageFile

    image, out = PngImageFile(io.BytesIO(picture)), io.BytesIO()
    left, top = round(crop.left * image.height), round(crop.top * image.height)
    box = (left, top, left + pixels, top + math.floor(crop.height * image.height))
    image.crop(box).convert("RGB").save(out, "PNG", dpi=(dpi, dpi))
    return out.getvalue()


def svg(picture: bytes, crop: Crop, inches: float) -> bytes:
    """The SVG cut to the crop, and this many inches wide."""
    # Before 3.10.2, Cytoscape describes it with the local date, in a charset that it does not name.
    picture = re.sub(rb"<desc>.*?</desc>", b"", picture, count=1, flags=re.DOTALL)
    root = etree.fromstring(picture, etree.XMLParser(huge_tree=True, resolve_entities=False))
    unit = float(root.attrib["viewBox"].split()[3])
    box = (crop.left, crop.top, crop.width, crop.height)
    root.set("viewBox", " ".join(f"{side * unit:.3f}" for side in box))
    root.set("width", f"{inches:.4f}in")
    root.set("height", f"{inches * crop.height / crop.width:.4f}in")
    return etree.tostring(root, xml_declaration=True, encoding="utf-8")


def pdf(picture: bytes, crop: Crop, inches: float) -> bytes:
    """Cytoscape fits its window into the top left of the page."""
    from pypdf import PdfWriter
    from pypdf.generic import ContentStream, DecodedStreamObject, RectangleObject

    writer, out = PdfWriter(clone_from=io.BytesIO(picture)), io.BytesIO()
    page = writer.pages[0]
    unit = min(page.mediabox.height, page.mediabox.width / crop.window)
    width = inches * _POINTS_PER_INCH
    scale = width / (crop.width * unit)
    left, bottom = crop.left * unit, page.mediabox.height - (crop.top + crop.height) * unit
    # `add_transformation` would parse the whole drawing, which takes minutes for a large one.
    move = f"{scale:.6f} 0 0 {scale:.6f} {-left * scale:.4f} {-bottom * scale:.4f} cm\n"
    content = DecodedStreamObject()
    content.set_data(move.encode() + ContentStream(page["/Contents"], writer).get_data())
    page.replace_contents(content.flate_encode())
    page.mediabox = RectangleObject((0, 0, width, width * crop.height / crop.width))
    writer.write(out)
    return out.getvalue()
