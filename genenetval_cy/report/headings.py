"""What the user's edge columns are called in the saved files."""

from genenetval_cy import columns
from genenetval_cy.scoring.result import Result


def users_headings(result: Result) -> dict[str, str]:
    """The heading in the `result`'s edge table of each of its network's columns."""
    earlier = {columns.PREFIX + name for name in columns.COMPUTED}
    theirs = [name for name in result.network.edge_columns if name not in earlier]
    written = result.edge_table(slice(0)).loc[:, "target":"source_gene"].columns[1:-1]
    return dict(zip(theirs, written, strict=True))
