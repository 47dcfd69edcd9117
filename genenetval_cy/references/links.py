"""A reference's links, and why each exists."""

from dataclasses import dataclass
from enum import IntEnum
from typing import NamedTuple

import numpy as np

from genenetval_cy.arrays import Bools, Ints


class Kind(IntEnum):
    """Kinds of link, strongest first."""

    RELATION = 0
    COMPOUND = 1
    GROUP = 2
    BOX = 3


KIND_NAMES = tuple(kind.name.lower() for kind in Kind)


class Reasons(NamedTuple):
    """Why links exist, strongest first. `compounds` holds ids separated by spaces."""

    graph: Ints
    kind: Ints
    subtypes: list[str]
    compounds: list[str]


@dataclass(frozen=True)
class Links:
    """Each graph's edges once, sorted by graph, each with its strongest reason.

    A relation runs from gene `a` to gene `b`; distances ignore that direction.
    """

    graph: Ints
    a: Ints
    b: Ints
    reason: Ints
    reasons: Reasons

    def rows(self, graph: int) -> Ints:
        """The positions of one graph's links."""
        return np.arange(*np.searchsorted(self.graph, np.array([graph, graph + 1], np.int32)))

    @property
    def is_relation(self) -> Bools:
        return self.reasons.kind[self.reason] == Kind.RELATION
