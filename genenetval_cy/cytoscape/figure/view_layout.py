"""Laying a view out, and keeping a layout of ours true when the scores change."""

from dataclasses import dataclass, field

import numpy as np
import pandas as pd

from genenetval_cy.arrays import Floats
from genenetval_cy.cytoscape.figure.scene import centre_of
from genenetval_cy.cytoscape.networks.reading import LiveNetwork
from genenetval_cy.cytoscape.rest.view import View
from genenetval_cy.figures.positions import arrange, clear_hits
from genenetval_cy.figures.spacing import bounds
from genenetval_cy.network import Network


@dataclass
class ViewLayout:
    """The layouts of one view. It remembers the last, to tell it from one of the user's."""

    _last: Floats = field(default_factory=lambda: np.zeros((0, 2)))

    def arrange(
        self, view: View, styled: LiveNetwork, sizes: Floats, given: Network | None = None
    ) -> None:
        """Place the nodes, and show them all.

        Args:
            view: The view.
            styled: Its network, from `read_styled`. A node marked as the centre gets the middle.
            sizes: The width and height of each node.
            given: The same network with a layout to keep, if it has one.
        """
        if len(sizes):
            network = styled if given is None or given.positions is None else given
            centres = arrange(network, sizes, styled.edge_columns, centre=centre_of(styled))
            self._move(view, styled.node_suids, centres, sizes)

    def follow_scores(self, view: View, styled: LiveNetwork, sizes: Floats) -> bool:
        """Regroup a neighbourhood, or free new hits, unless the user has moved a node.

        The arguments are as in `arrange`. Returns whether a node was moved.
        """
        last = self._last
        now = view.positions(styled.node_suids) if len(last) == len(sizes) else None
        if now is None or not np.allclose(now, last, atol=0.5):
            return False
        if centre_of(styled) is None:
            centres = clear_hits(last, sizes, styled, styled.edge_columns)
        else:
            centres = arrange(styled, sizes, styled.edge_columns, centre=centre_of(styled))
        if np.allclose(centres, last, atol=0.5):
            return False
        self._move(view, styled.node_suids, centres, sizes)
        return True

    def _move(self, view: View, nodes: pd.Index, centres: Floats, sizes: Floats) -> None:
        view.move_nodes(nodes, centres)
        view.fit(*bounds(centres, sizes))
        self._last = centres
