"""The errors that the package raises. Each message names the cause and the remedy."""


class GeneNetValError(Exception):
    """Base class of every error that a user can act on."""


class InputError(GeneNetValError, ValueError):
    """A network, name table or option cannot be used as given."""


class KeggError(GeneNetValError):
    """A KEGG copy is missing, damaged or cannot be downloaded."""


class CytoscapeError(GeneNetValError):
    """Cytoscape cannot be reached, or refused a request."""


class OutputError(GeneNetValError):
    """A result cannot be written."""


class Cancelled(GeneNetValError):
    """Raised by a progress callback to stop the work that called it."""
