"""A view as a PNG, SVG or PDF file, cut to what is drawn, with a margin.

Cytoscape exports its window, whatever that shows. So we zoom out for a moment, measure the ink
in a small picture, and crop the real one to it.
"""

import logging
import tempfile
import time
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager, suppress
from pathlib import Path

from genenetval_cy.cytoscape.figure import legend as legends
from genenetval_cy.cytoscape.rest import tables
from genenetval_cy.cytoscape.rest.client import CyRest
from genenetval_cy.cytoscape.rest.drawn import CAMERA, View
from genenetval_cy.cytoscape.rest.transport import Refused
from genenetval_cy.errors import CytoscapeError, InputError
from genenetval_cy.figures import cropping
from genenetval_cy.figures.cropping import Crop
from genenetval_cy.options import whole_number
from genenetval_cy.storage import PathLike, atomic_path

FORMATS = (".png", ".svg", ".pdf")
MAX_PIXELS = 200_000_000
"""In the whole window, which Cytoscape holds at 4 bytes each."""

_MM_PER_INCH = 25.4
_PROBE_HEIGHT = 900
_SHARES_OF_WINDOW = (0.85, 0.85, 0.6, 0.3, 0.1)
_PAUSES = (0.15, 0.05, 0.3, 1.0)
_PATIENCE = 180

_log = logging.getLogger(__name__)


def export_figure(
    rest: CyRest,
    suid: int,
    path: PathLike,
    *,
    width_mm: float = 180,
    dpi: int = 300,
    legend: bool = True,
    overwrite: bool = False,
) -> Path:
    """Save the view in the format that `path` ends with. The height follows from the drawing.

    With `legend`, a view in one of our styles gets a legend for the export if it has none.
    The zoom and the selection, which is left out of the figure, are put back afterwards.
    """
    target = Path(path).expanduser()
    kind = target.suffix.lower()
    if kind not in FORMATS:
        raise InputError(f"Cannot tell the format of {target.name}. End it in .png, .svg or .pdf.")
    if not isinstance(width_mm, int | float) or not 10 <= width_mm <= 2000:
        raise InputError(f"width_mm is {width_mm!r}. Give 10 to 2,000 millimetres.")
    dpi = whole_number("dpi", dpi, 36, 2400)
    view = View.of(rest, suid)
    with atomic_path(target, overwrite=overwrite) as partial, _posed(view, legend):
        partial.write_bytes(_picture(view, kind, width_mm / _MM_PER_INCH, dpi))
    return target


@contextmanager
def _posed(view: View, legend: bool) -> Iterator[None]:
    rest, suid = view.rest, view.network
    with ExitStack() as undo:
        settings = view.settings()
        undo.callback(view.look_at, *(settings[key] for key in CAMERA))
        for kind in tables.KINDS[:2]:
            if selected := rest.get(f"networks/{suid}/{kind}s/selected"):
                undo.callback(_select, view, kind, selected, True)
                _select(view, kind, selected, False)
        if not view.style().draws_scores:
            legends.remove_legend(rest, suid)  # It was left by a style that is no longer drawn.
        elif legend:
            if not legends.has_legend(rest, suid):
                undo.callback(legends.remove_legend, rest, suid)
            legends.draw_legend(view)
        yield


def _select(view: View, kind: tables.Kind, suids: list[int], selected: bool) -> None:
    rows = [{"SUID": suid, "selected": selected} for suid in suids]
    tables.put_rows(view.rest, view.network, kind, rows)


def _picture(view: View, kind: str, inches: float, dpi: int) -> bytes:
    """Zoom out until nothing is clipped, and until the view holds still during the export."""
    corners = view.corners(view.annotations())
    for share in _SHARES_OF_WINDOW:
        view.fit(*corners, share=share)
        crop = cropping.around_ink(_settled_probe(view))
        if crop is None:
            continue
        if kind == ".png":
            picture = _png(view, crop, round(inches * dpi), dpi)
        elif kind == ".svg":
            picture = cropping.svg(_download(view, kind), crop, inches)
        else:
            picture = cropping.pdf(_pdf(view), crop, inches)
        if cropping.around_ink(_probe(view)) == crop:
            return picture
    raise CytoscapeError(
        "The view is empty, or changed during the export. Show the network in Cytoscape, leave "
        "its window alone, and try again."
    )


def _settled_probe(view: View) -> bytes:
    """Cytoscape redraws a moment after a change. A style with moving dashes never settles."""
    last = b""
    for pause in _PAUSES:
        time.sleep(pause)
        last, before = _probe(view), last
        if last == before:
            break
    return last


def _probe(view: View) -> bytes:
    return _download(view, ".png", h=_PROBE_HEIGHT)


def _download(view: View, kind: str, **query: int) -> bytes:
    return view.rest.download(view.path + kind, patience=_PATIENCE, **query)


def _png(view: View, crop: Crop, pixels: int, dpi: int) -> bytes:
    height = round(pixels / crop.width)
    if height * height * crop.window > MAX_PIXELS:
        raise InputError(
            f"A PNG {pixels:,} pixels wide is more than Cytoscape can draw. Lower the width or "
            "the dpi, or export SVG or PDF, which have no pixels."
        )
    return cropping.png(_download(view, ".png", h=height), crop, pixels, dpi)


def _pdf(view: View) -> bytes:
    """Only the command draws letters as outlines, and it can only write to a file."""
    with tempfile.TemporaryDirectory(ignore_cleanup_errors=True) as folder:
        file = Path(folder, "view.pdf")
        # Coordinates are rounded on the page, so the page is the largest.
        page = {"pageSize": "A0", "orientation": "Landscape", "exportTextAsFont": False}
        with suppress(Refused):
            view.command("view export pdf", outputFile=file, patience=_PATIENCE, **page)
        if file.exists():
            return file.read_bytes()
    _log.warning(
        "Cytoscape cannot write to this computer's folders, so the PDF names its font without "
        "embedding it, and leaves out marks and letters that are not Latin. SVG keeps them."
    )
    return _download(view, ".pdf")
