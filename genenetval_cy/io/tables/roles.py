"""Which two columns of a table hold the ends of its edges."""

import itertools
import re
from collections.abc import Iterator
from dataclasses import dataclass

import pandas as pd

from genenetval_cy.errors import InputError
from genenetval_cy.io.tables.cell_types import cell_text, is_missing, is_number
from genenetval_cy.io.tables.headings import GENE_WORDS, SOURCE_WORDS, TARGET_WORDS, words
from genenetval_cy.io.weights import is_weight_heading

SAMPLE_ROWS = 400
MAX_CANDIDATES = 60
DIRECTED_KINDS = r"pd|->|-\||.*(activat|inhibit|repress|regulat|control|phosphorylat).*"
_KINDS = re.compile(
    rf"pp|gi|[-+]|{DIRECTED_KINDS}|.*(interact|bind|express|physical|genetic|directed).*"
)
_FRACTION_OR_SIGN = re.compile(r"^[-+]|\d[eE]-|[.,](?!0$)")
_OPPOSITES = {"1": "2", "a": "b", "x": "y", "i": "j", "bait": "prey", "row": "col"}
_ROW_IDS = re.compile(r"(.* )?(interaction|edge|row|pair) (id|ids|identifier|no)|index|unnamed 0")


@dataclass(frozen=True)
class Profile:
    """What a sample of one column looks like."""

    heading: str
    cells: list[str]
    distinct: set[str]
    numeric: bool
    whole: bool

    @property
    def could_be_names(self) -> bool:
        return bool(self.distinct - {"true", "false"}) and (self.whole or not self.numeric)

    @property
    def unique(self) -> bool:
        return len(self.distinct) == len(self.cells)

    @property
    def counts_rows(self) -> bool:
        first = self.cells[:50]
        if not (self.whole and self.unique and len(first) > 2 and first[0] in ("0", "1")):
            return False
        return first == [str(int(first[0]) + step) for step in range(len(first))]


def profile(column: pd.Series) -> Profile:
    """Describe a column by its first rows and by rows spread over the rest."""
    half = SAMPLE_ROWS // 2
    rows = [*range(min(half, len(column))), *range(half, len(column), 1 + len(column) // half)]
    cells = [
        cell_text(value)[:100].strip(' "').lower() for value in column.array.take(rows).tolist()
    ]
    distinct = {cell for cell in cells if not is_missing(cell)}
    present = [cell for cell in cells if cell in distinct]
    numeric = sum(map(is_number, present)) > 0.9 * len(present)
    whole = numeric and not any(_FRACTION_OR_SIGN.search(cell) for cell in distinct)
    return Profile(str(column.name), cells, distinct, numeric, whole)


def ends_by_heading(frame: pd.DataFrame) -> tuple[str, str] | None:
    """The columns whose headings pair up, like TF and target, or node1 and node2."""
    headings = [words(heading) for heading in frame.columns[:MAX_CANDIDATES]]

    def doubts(pair: tuple[int, int]) -> tuple[int, ...]:
        heading = set(headings[pair[0]])
        unusual = heading - GENE_WORDS - SOURCE_WORDS - _OPPOSITES.keys()
        return bool(unusual), "entrez" not in heading, abs(pair[0] - pair[1]), min(pair)

    for first, second in sorted(_paired(headings), key=doubts):
        ends = profile(frame.iloc[:, first]), profile(frame.iloc[:, second])
        about_genes = not GENE_WORDS.isdisjoint(headings[first]) or is_source_heading(
            ends[0].heading
        )
        if not about_genes or not all(end.could_be_names for end in ends):
            continue
        if not (ends[0].numeric and _names_rows(frame)):
            return ends[0].heading, ends[1].heading
    return None


def _names_rows(frame: pd.DataFrame) -> bool:
    """Whether the first column holds the other headings, as in a matrix of gene1, gene2, ..."""
    return frame.columns[-1].lower() in profile(frame.iloc[:, 0]).cells


def is_source_heading(heading: str) -> bool:
    """Whether the heading says that edges start at its genes."""
    return _names_role(words(heading), SOURCE_WORDS)


def _names_role(heading: list[str], role: frozenset[str]) -> bool:
    return not role.isdisjoint(heading) and set(heading) <= role | GENE_WORDS


def _paired(headings: list[list[str]]) -> Iterator[tuple[int, int]]:
    for (first, one), (second, other) in itertools.permutations(enumerate(headings), 2):
        differences = [(a, b) for a, b in itertools.zip_longest(one, other) if a != b]
        twins = len(differences) == 1 and differences[0] in _OPPOSITES.items()
        if twins or (_names_role(one, SOURCE_WORDS) and _names_role(other, TARGET_WORDS)):
            yield first, second


def ends_by_content(frame: pd.DataFrame, name: str, *, known: str | None = None) -> tuple[str, str]:
    """The two columns that look most like the same kind of names; one may be `known`."""
    columns = [profile(frame[heading]) for heading in frame.columns[:MAX_CANDIDATES]]
    candidates = [column for column in columns if _may_hold_genes(column, len(columns))]
    if len(candidates) > 2:
        candidates = [column for column in candidates if not column.counts_rows]
    pairs = [
        (one, other)
        for one, other in itertools.combinations(candidates[:6], 2)
        if _same_kind(one, other) and known in (None, one.heading, other.heading)
    ]
    # A column of interaction ids or types shares no names with its neighbours.
    pairs.sort(key=lambda pair: _doubts(pair[0], pair[1], candidates))
    if not pairs or (known is None and _describes_genes(candidates[0], pairs[0], columns)):
        raise not_a_network(frame, name)
    return pairs[0][0].heading, pairs[0][1].heading


def not_a_network(frame: pd.DataFrame, name: str) -> InputError:
    """The error for a table in which no two columns hold the ends of edges."""
    listed = ", ".join(map(str, frame.columns[:8])) + ", ..." * (frame.shape[1] > 8)
    if frame.shape[1] > 3 and all(profile(frame.iloc[:, n]).numeric for n in (-1, -2)):
        cause = "looks like an expression table, not a network. Infer a network from it first"
    else:
        cause = "has no two columns of genes that form a network. Give a file with an edge a row"
    return InputError(
        f"{name} {cause}, or name the two columns with --source-column and --target-column. "
        f"Its columns are: {listed}."
    )


def is_interaction(cell: str) -> bool:
    """Whether the text is a usual name for a kind of edge, like pp or activates."""
    return _KINDS.fullmatch(cell[:100].lower()) is not None


def _may_hold_genes(column: Profile, width: int) -> bool:
    if not column.could_be_names or (column.numeric and is_weight_heading(column.heading)):
        return False
    if width > 2 and _ROW_IDS.fullmatch(" ".join(words(column.heading))):
        return False
    return not all(map(is_interaction, column.distinct))


def _same_kind(one: Profile, other: Profile) -> bool:
    """Names beside counts are no edges, but a column may mix ids and symbols."""
    mixed = all(any(map(str.isdigit, column.distinct)) for column in (one, other))
    return one.numeric == other.numeric or mixed


def _linked(one: Profile, other: Profile) -> bool:
    """Whether some gene is at the start of one edge and at the end of another."""
    rows = [(a, b) for a, b in zip(one.cells, other.cells, strict=True) if a != b]
    return bool({a for a, _ in rows} & {b for _, b in rows} & one.distinct)


def _doubts(one: Profile, other: Profile, candidates: list[Profile]) -> tuple[int, ...]:
    most = max(len(column.distinct) for column in candidates)
    linked = _linked(one, other)
    labels = [
        len(column.distinct) <= min(12, most / 3)
        and (column.numeric or not any(re.search(r"\d", cell) for cell in column.distinct))
        for column in (one, other)
    ]
    stems = [{re.sub(r"\d+", "", cell) for cell in column.distinct} for column in (one, other)]
    serial = one.unique and len(stems[0]) == 1 and stems[0] != stems[1]
    has_text = sum(not column.numeric for column in candidates[:3]) > 1
    return all(labels), one.numeric and has_text, not linked, labels[1], serial and not linked


def _names_genes(column: Profile) -> bool:
    return not (GENE_WORDS | SOURCE_WORDS | TARGET_WORDS).isdisjoint(words(column.heading))


def _describes_genes(first: Profile, pair: tuple[Profile, Profile], columns: list[Profile]) -> bool:
    """Whether each row is about one gene, as in an expression table or a table of names."""
    numbers = sum(column.numeric for column in columns if column is not first)
    # A few genes have two probes, so a table of genes may repeat some.
    one_row_each = len(first.distinct) >= max(3, 0.8 * len(first.cells))
    counts = [column for column in columns if column.whole and not column.counts_rows]
    if pair[1].numeric and (len(counts) > 3 or (pair[0].numeric and not first.numeric)):
        return True
    if pair[0].numeric and sum("0" in column.distinct for column in counts) > 2:
        return True
    if not one_row_each:
        return False
    if pair[0].numeric and _names_genes(pair[0]) and not _names_genes(pair[1]):
        return True  # gene, control, treated
    if pair[0].numeric and first is pair[0] and numbers > 2:
        return not _linked(*pair) or len(first.cells) >= 20
    if _linked(*pair):
        return False
    return numbers > 2 or (pair[0].unique and pair[1].unique and len(first.cells) >= 100)
