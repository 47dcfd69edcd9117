"""What the page can ask for. Each action makes a public call and returns what JSON can carry."""

import inspect
from collections.abc import Callable
from typing import Any

from genenetval_cy.panel.actions import curating, figures, files, state, studies, validating

ALL: dict[str, Callable[..., Any]] = {
    name: function
    for module in (state, validating, curating, studies, figures, files)
    for name, function in inspect.getmembers(module, inspect.isfunction)
    if function.__module__ == module.__name__ and not name.startswith("_")
}
