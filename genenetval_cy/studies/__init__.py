"""Studies of scored networks: ROC, noise, a sweep of cut-offs, and a comparison."""

from genenetval_cy.studies.comparison import Comparison, compare
from genenetval_cy.studies.cutoffs import Sweep, sweep
from genenetval_cy.studies.randomness import Noise, noise
from genenetval_cy.studies.separation import Roc, roc
from genenetval_cy.studies.study import Study

__all__ = ["Comparison", "Noise", "Roc", "Study", "Sweep", "compare", "noise", "roc", "sweep"]
