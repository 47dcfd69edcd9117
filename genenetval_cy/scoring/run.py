"""Scoring a network against a reference."""

from collections.abc import Sequence
from typing import Any

from genenetval_cy.errors import InputError
from genenetval_cy.io.read import read_network
from genenetval_cy.options import DEFAULT_LEVEL, Options
from genenetval_cy.progress import Progress, silent
from genenetval_cy.references.model import Reference
from genenetval_cy.references.registry import as_references
from genenetval_cy.scoring.matching import Matching, match
from genenetval_cy.scoring.result import Result
from genenetval_cy.storage import PathLike
from genenetval_cy.validity.distances import WHOLE


def score(
    network: object,
    reference: object,
    *,
    level: int = DEFAULT_LEVEL,
    pathway: str | None = None,
    names: PathLike | Sequence[PathLike] = (),
    name_column: str | None = None,
    draws: int = 0,
    null: str = "degree",
    seed: int = 0,
    rank_by: str = "fit",
    progress: Progress = silent,
    **reading: Any,
) -> Result:
    """Score a network by how far apart its edges' genes are in a reference.

    Args:
        network: A path, a DataFrame, a networkx graph, a list of pairs or a `Network`.
        reference: From `load_kegg` or `load_reference`. Text or a path goes to `load_kegg`,
            and anything else to `load_reference`.
        level: An edge is a hit if its genes are at most this many steps apart.
        pathway: Score against this pathway, not the global network.
        names: Tables of gene names: gene_info, SGD_features, KEGG's list or two columns.
        name_column: The node column with the gene names. By default, the best matching one.
        draws: The number of random networks for p-values; 0 for none.
        null: How they are drawn: "degree", "genes", "random" or "scale-free".
        seed: Makes the draws repeatable.
        rank_by: Order the pathways by "fit", or by "validity" as the paper does.
        progress: Told how long work is going.
        reading: The options of `read_network`, such as `top` and `min_weight`.

    >>> chain = [("A", "B"), ("B", "C"), ("C", "D")]
    >>> score([("A", "B"), ("A", "C"), ("A", "D"), ("A", "X")], chain).validity
    0.6
    """
    options = Options(level, pathway, draws, null, seed, rank_by)
    (matching,) = match(
        read_network(network, **reading),
        [as_reference(reference, progress)],
        names=names,
        name_column=name_column,
        progress=progress,
    )
    _require_common_gene(matching)
    return Result(matching, options, progress)


def as_reference(reference: object, progress: Progress = silent) -> Reference:
    return as_references(reference, progress)[0]


def _require_common_gene(matching: Matching) -> None:
    reference = matching.reference
    if (matching.code < len(reference.genes)).any() or not reference.size(WHOLE)[1]:
        return
    linked = reference.genes[reference.distances.slot[WHOLE] >= 0]
    raise InputError(
        f"{matching.network.name} has no gene in common with {reference.name}. Its names look "
        f"like {', '.join(matching.names[:3])}, and the reference's like {', '.join(linked[:3])}. "
        + (
            " ".join(matching.resolution.warnings)
            or "Check the organism and the name column, or give a table of names."
        )
    )
