"""The summary of a scoring, kept in the network's own row and so saved with the session."""

from dataclasses import asdict, dataclass, field
from pathlib import Path
from typing import Any

import orjson

from genenetval_cy import columns
from genenetval_cy.cytoscape.rest import tables
from genenetval_cy.cytoscape.rest.client import CyRest
from genenetval_cy.errors import CytoscapeError
from genenetval_cy.progress import Progress, silent
from genenetval_cy.references.model import Reference
from genenetval_cy.references.registry import reopen
from genenetval_cy.scoring.result import Result

FORMAT = 1
_AFTER_CURATION = ", after curation"


@dataclass(frozen=True)
class Summary:
    """What was scored and how. `source` is the reference's provenance, with its hash.

    `options` holds the arguments of `score` that repeat the scoring. If `curated` is true,
    `validity` is that after curation.
    """

    validity: float | None
    reference: str
    source: dict[str, Any]
    options: dict[str, Any]
    fingerprint: str = field(repr=False)
    curated: bool = False

    @property
    def level(self) -> int:
        return self.options["level"]

    @property
    def pathway(self) -> str | None:
        return self.options["pathway"]

    @property
    def name_column(self) -> str:
        return self.options["name_column"]

    def load_reference(self, progress: Progress = silent) -> Reference:
        """Open the KEGG copy that was used, from where it was. Nothing is downloaded."""
        if self.source.get("example"):
            from genenetval_cy.example import example_pathways

            return example_pathways()
        return reopen(self.source, progress)

    def was_scored_against(self, reference: Reference) -> bool:
        key = "sha256" if "sha256" in self.source else "name"
        return reference.provenance().get(key) == self.source.get(key)


def summarise(result: Result, fingerprint: str, **reading: Any) -> Summary:
    """`reading` has the name column as Cytoscape calls it, and any cut."""
    source = result.reference.provenance()
    if "source" in source and Path(source["source"]).exists():
        source["source"] = str(Path(source["source"]).resolve())
    names = [str(Path(table).expanduser().resolve()) for table in result.matching.name_tables]
    options = {**asdict(result.options), "pathway": result.pathway, "names": names, **reading}
    return Summary(result.validity, result.reference_name, source, options, fingerprint)


def from_row(row: dict[str, Any]) -> Summary | None:
    """None unless a scoring was written to its end."""
    stored = row.get(columns.FORMAT)
    if isinstance(stored, int | float) and stored > FORMAT:
        raise CytoscapeError(
            f"{row.get('name')} was scored by a newer GeneNetVal. Upgrade genenetval-cy to use it."
        )
    if stored != FORMAT:
        return None
    try:
        details = orjson.loads(row[columns.SCORING])
        summary = Summary(
            row.get(columns.VALIDITY),
            details["reference"],
            dict(details["source"]),
            dict(details["options"]),
            details["fingerprint"],
            curated=bool(row.get(columns.CURATED_FROM)),
        )
        return summary if {"level", "pathway", "name_column"} <= set(summary.options) else None
    except (ValueError, LookupError, TypeError):
        return None  # The cell was edited by hand; scoring again mends it.


def clear(rest: CyRest, suid: int) -> None:
    """Make the network read as unscored, to us and to anyone who looks at its table."""
    row = tables.network_row(rest, suid)
    from_row(row)
    names = (columns.FORMAT, columns.VALIDITY, columns.LEVEL, columns.REFERENCE, columns.SCORING)
    if stale := dict.fromkeys(name for name in names if name in row):
        tables.put_rows(rest, suid, "network", [{"SUID": suid, **stale}])


def store(rest: CyRest, suid: int, summary: Summary) -> None:
    """The last step of a write: `format` marks everything before it as complete."""
    details = {k: getattr(summary, k) for k in ("reference", "source", "options", "fingerprint")}
    curated = tables.network_row(rest, suid).get(columns.CURATED_FROM)
    values = {
        columns.SCORING: orjson.dumps(details, option=orjson.OPT_SERIALIZE_NUMPY).decode(),
        columns.REFERENCE: summary.reference + (_AFTER_CURATION if curated else ""),
        columns.LEVEL: summary.level,
        columns.VALIDITY: summary.validity,
        columns.FORMAT: FORMAT,
    }
    tables.write_network_row(rest, suid, values)
