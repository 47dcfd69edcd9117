"""Text and shape annotations, listed as Cytoscape lists them: every field is text."""

import uuid

from tests.cytoscape.standin.model import Failure, command

_RENAMED = {"newName": "name", "borderThickness": "edgeThickness", "borderColor": "edgeColor"}


def annotations(view):
    return view.extras.setdefault("annotations", [])


def _view(app, arguments):
    for net in app.networks.values():
        if net.view and arguments["view"] == f"SUID:{net.view.suid}":
            return net.view
    raise Failure(500, f"No such view: {arguments['view']}")


def _find(app, arguments):
    """The first with that UUID, in any view."""
    for view in (net.view for net in app.networks.values() if net.view):
        for annotation in annotations(view):
            if annotation["uuid"] == arguments["uuidOrName"]:
                return view, annotation
    return None, None


def _fields(arguments):
    return {_RENAMED.get(k, k): v for k, v in arguments.items() if k not in ("view", "uuidOrName")}


@command("annotation add text")
@command("annotation add shape")
def add(app, arguments):
    text = {"fontSize": "12", "fontStyle": "plain"} if "text" in arguments else {}
    made = {"uuid": str(uuid.uuid4()), "name": arguments.get("text", "Shape"), **text}
    made |= _fields(arguments)
    annotations(_view(app, arguments)).append(made)
    return made


@command("annotation list")
def list_annotations(app, arguments):
    return annotations(_view(app, arguments))[::-1]


@command("annotation update text")
@command("annotation update shape")
def update(app, arguments):
    annotation = _find(app, arguments)[1]
    annotation |= _fields(arguments)
    return annotation


@command("annotation delete")
def delete(app, arguments):
    view, annotation = _find(app, arguments)
    if view:
        annotations(view).remove(annotation)
    return {}
