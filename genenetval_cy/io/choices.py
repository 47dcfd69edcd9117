"""What the user has chosen, in place of what would be found."""

from dataclasses import dataclass

from genenetval_cy.io.weights import NO_WEIGHT
from genenetval_cy.network import WeightOrder
from genenetval_cy.options import ORDERS, one_of


@dataclass(frozen=True)
class Choices:
    """The `source`, `target` and `weight` columns, by heading or number, and the `order`."""

    source: str | None = None
    target: str | None = None
    weight: str | None = None
    order: WeightOrder | None = None

    def __post_init__(self) -> None:
        if self.order is not None:
            one_of("order", self.order, ORDERS)

    @property
    def names_ends(self) -> bool:
        """Whether the source or the target was chosen."""
        return self.source is not None or self.target is not None

    @property
    def headings(self) -> set[str]:
        """The columns that were named by a heading, rather than by a number."""
        chosen = (self.source, self.target, self.weight)
        named = (str(choice).strip().lower() for choice in chosen if choice)
        return {heading for heading in named if not heading.isdigit()} - {NO_WEIGHT}
