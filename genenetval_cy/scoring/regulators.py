"""Which regulators to believe: the table, and what it shows in plain sentences."""

import numpy as np
import pandas as pd
import pyarrow as pa

from genenetval_cy.arrays import Bools, Ints, expand_ranges, run_starts, text_column
from genenetval_cy.options import MAX_DRAWS, REGULATOR_DRAWS, whole_number
from genenetval_cy.progress import Progress, silent
from genenetval_cy.scoring.matching import Matching
from genenetval_cy.scoring.wording import count, listed
from genenetval_cy.validity.chance import q_values
from genenetval_cy.validity.enrichment import enrichment_p
from genenetval_cy.validity.regulons import MIN_TARGETS, Regulons

SIGNIFICANT = 0.1
"""The largest q-value at which a regulator is called better than chance."""

_MIN_IN_PATHWAY = 3
_PATHWAY_P = 0.05


def regulator_table(
    matching: Matching,
    graph: int,
    level: int,
    *,
    draws: int = REGULATOR_DRAWS,
    seed: int = 0,
    progress: Progress = silent,
) -> pd.DataFrame:
    """Test each regulator, or each gene and its neighbours if the network has no direction.

    Args:
        matching: The network, matched with one reference.
        graph: The whole reference, or the pathway to score in.
        level: The most steps that count as a hit.
        draws: The number of networks with the targets swapped between regulators.
        seed: Makes them repeatable.
        progress: Told how they are going.

    Returns:
        A row for each regulator, best first, with NaN for what cannot be judged. `name` is as
        the user wrote it, `label` is its symbol and `node` its place in the network's nodes. Of
        its `targets`, the reference has `known_targets`. The test of its own links has `judged`,
        `hits`, `expected_hits`, `p_value` and `q_value`. The test of its targets has `coherence`,
        `expected_coherence`, `coherence_p` and `coherence_q`. `best_pathway` and
        `best_pathway_title` name the pathway that is richest in its targets, if one stands out.
    """
    draws = whole_number("draws", draws, 1, MAX_DRAWS)
    network, pairs, reference = matching.network, matching.pairs, matching.reference
    if network.directed:
        pairs = pairs.take(np.flatnonzero(network.arrows))
    regulons = Regulons(pairs, graph)
    own, coherence = regulons.test(level, draws=draws, seed=seed, progress=progress)
    own_q, coherence_q = q_values(own.p), q_values(coherence.p)
    codes, first_node = np.unique(matching.code, return_index=True)
    node = first_node[np.searchsorted(codes, regulons.regulators)]
    pathway = _best_pathways(matching, regulons)
    table = pd.DataFrame(
        {
            "name": matching.genes["name"].array.take(node),
            "label": matching.genes["label"].array.take(node),
            "targets": regulons.targets,
            "known_targets": regulons.known_targets,
            "judged": regulons.judged,
            "hits": np.nan_to_num(own.observed).astype(np.int64),
            "expected_hits": own.expected,
            "p_value": own.p,
            "q_value": own_q,
            "coherence": coherence.observed,
            "expected_coherence": coherence.expected,
            "coherence_p": coherence.p,
            "coherence_q": coherence_q,
            "best_pathway": text_column(pa.array(reference.graph_ids), pathway),
            "best_pathway_title": text_column(pa.array(reference.graph_titles), pathway),
            "node": node,
        }
    )
    passed = (own_q <= SIGNIFICANT).astype(int) + (coherence_q <= SIGNIFICANT)
    lead = np.fmax(own.lead, coherence.lead)
    order = np.lexsort((-regulons.targets, -lead, np.fmin(own.p, coherence.p), -passed))
    table = table.take(order).reset_index(drop=True)
    table.attrs = {"draws": draws, "null": regulons.wiring.null}
    return table


def summary(table: pd.DataFrame, matching: Matching, graph: int) -> list[str]:
    """What a table of regulators shows.

    Args:
        table: From `regulator_table`, whole.
        matching: The matching that it was made from.
        graph: The graph that it was made for.

    Returns:
        Plain sentences, with the answer first.
    """
    reference, directed = matching.reference, matching.network.directed
    where = reference.describe(graph)
    noun, partners = ("regulator", "targets") if directed else ("gene", "neighbours")
    tested = table[["p_value", "coherence_p"]].notna().any(axis=1)
    passed = table[["q_value", "coherence_q"]].le(SIGNIFICANT).any(axis=1)
    lacking = f"{where} lacks the {noun} or all of its {partners}"
    if reference.direct_only:
        lacking = f"{where} has no targets for the {noun}, or lacks all of its {partners}"
    else:
        lacking += f", and has fewer than {MIN_TARGETS} of them"
    if table.empty:
        return [f"There is no {noun} to judge, since no edge joins two different genes."]
    if not tested.any():
        return [f"None of the {count(len(table), noun)} could be judged. For each, {lacking}."]

    unjudged = int((~tested).sum())
    others = f"; another {unjudged:,} could not be judged" if unjudged else ""
    if passed.any():
        lines = [
            f"{passed.sum():,} of {count(tested.sum(), f'judged {noun}')} "
            f"{'is' if passed.sum() == 1 else 'are'} better than chance in {where} "
            f"(q ≤ {SIGNIFICANT}){others}.",
            f"Best first: {listed(table.loc[passed, 'label'])}.",
        ]
    else:
        lines = [
            f"No {noun} is better than chance in {where}: none of {tested.sum():,} reaches "
            f"q ≤ {SIGNIFICANT}{others}.",
            "This does not show that they are wrong.",
        ]
    lines += _tests(table, partners, direct_only=reference.direct_only)
    if directed and table["coherence_q"].le(SIGNIFICANT).any():
        lines.append(
            "Coherence shows that the targets work together. It does not show that this regulator "
            "controls them."
        )
    if unjudged:
        lines.append(f"A {noun} cannot be judged if {lacking}.")
    return [*lines, *_chance(table, passed.to_numpy(), noun, partners, where)]


def _tests(table: pd.DataFrame, partners: str, *, direct_only: bool) -> list[str]:
    def share(column: str) -> str:
        return f"{table[column].le(SIGNIFICANT).sum():,} of {table[column].count():,}"

    close = "directly linked" if direct_only else "close"
    own = f"Own links: {share('q_value')} have more {partners} {close} to them than by chance."
    if not table["q_value"].count():
        own = "Own links could be judged for none of them."
    coherence = (
        f"Coherence: {share('coherence_q')} have {partners} "
        "that are closer to each other than by chance."
    )
    if direct_only:
        coherence = (
            "Coherence is not tested, since this source does not say which genes work together."
        )
    elif not table["coherence_q"].count():
        coherence = f"Coherence could be judged for none: it needs {MIN_TARGETS} known {partners}."
    return [own, coherence]


def _chance(table: pd.DataFrame, passed: Bools, noun: str, partners: str, where: str) -> list[str]:
    draws = table.attrs["draws"]
    how = f"with the {partners} swapped between {noun}s"
    if table.attrs["null"] == "drawn":
        how = f"with the {partners} drawn from all genes of {where}, since few can be swapped"
    lines = [f"Chance is {count(draws, 'random network')} {how}."]
    unbeaten = table[["p_value", "coherence_p"]].le(1 / (draws + 1)).any(axis=1) & ~passed
    if unbeaten.any():
        lines.append(
            f"{count(unbeaten.sum(), noun)} beat every one of them without reaching "
            f"q ≤ {SIGNIFICANT}. Some will by luck; more random networks would tell."
        )
    return lines


def _best_pathways(matching: Matching, regulons: Regulons) -> Ints:
    """The map richest in each regulator's targets, or -1. Disease maps are the last resort."""
    reference, members = matching.reference, matching.reference.prepared.members
    graphs, best = len(reference.graph_ids), np.full(len(regulons.regulators), -1)
    by_gene = np.argsort(members.gene)
    maps = np.bincount(members.gene, minlength=max(regulons.pairs.size, len(reference.genes)))
    regulator, target = (end[maps[regulons.edges[1]] > 0] for end in regulons.edges)
    regulator = regulons.numbers(regulator)
    edge, member = expand_ranges((np.cumsum(maps) - maps)[target], maps[target])
    cell, found = np.unique(
        regulator[edge] * graphs + members.graph[by_gene][member], return_counts=True
    )
    owner, graph = np.divmod(cell, graphs)

    universe = maps > 0
    if regulons.wiring.null != "drawn":
        # Against the network's own targets, so that what they all share names no regulator.
        universe = np.bincount(target, minlength=len(maps)) > 0
    size = np.bincount(members.graph[universe[members.gene]], minlength=graphs)[graph]
    targets, total = np.bincount(regulator)[owner], max(int(universe.sum()), 1)
    # The exact test is slow on millions of cells, and these could never pass it.
    expected = targets * size / total
    spread = np.sqrt(expected * (1 - size / total) * (1 - targets / total))
    kept = (
        (found >= _MIN_IN_PATHWAY) & (found - expected > 2 * spread) & ~reference.is_overview[graph]
    )
    owner, graph = owner[kept], graph[kept]
    p = enrichment_p(found[kept], size[kept], targets[kept], total)
    order = np.lexsort((p, reference.is_disease[graph], owner))
    order = order[p[order] * (graphs - 1) <= _PATHWAY_P]
    first = order[run_starts(owner[order])]
    best[owner[first]] = graph[first]
    return best
