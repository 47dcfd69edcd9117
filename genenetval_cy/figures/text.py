"""How much room text takes, estimated, since the fonts are on the machine that draws."""

from collections.abc import Iterable

import numpy as np

from genenetval_cy.arrays import Floats
from genenetval_cy.figures.styles import load_style

# Widths in ems, rounded up from bold Arial's, which is the widest face that we use.
_EMS = {
    **dict.fromkeys("0123456789_–Jacekvxyzs", 0.56),
    **dict.fromkeys("bdghnopquFLTZ", 0.62),
    **dict.fromkeys("EPSVXY", 0.67),
    **dict.fromkeys("ABCDHKNRU", 0.73),
    **dict.fromkeys("GOQw", 0.78),
    **dict.fromkeys(" .,'/Iijl", 0.28),
    **dict.fromkeys("-():;frt", 0.36),
}
_LABEL_PADDING = 10
_WIDEST_NODE = 240


def text_width(text: str, size: float) -> float:
    """The width of one line of text at a font size, erring on the wide side.

    >>> round(text_width("CDC28", 14))
    46
    """
    return size * sum(_EMS.get(character, 0.95) for character in text)


def node_sizes(labels: Iterable[str]) -> Floats:
    """The width and height of the node that holds each label, in any of our styles."""
    defaults = load_style("levels").defaults
    size, height = float(defaults["NODE_LABEL_FONT_SIZE"]), float(defaults["NODE_HEIGHT"])
    widths = np.ceil([text_width(label, size) + _LABEL_PADDING for label in labels])
    return np.column_stack([widths.clip(height, _WIDEST_NODE), np.full(len(widths), height)])
