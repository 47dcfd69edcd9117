"""Gene lists (KEGG's, NCBI's gene_info, SGD_features) and users' two-column tables."""

import re
from collections.abc import Callable, Mapping
from pathlib import Path
from typing import NamedTuple

import pyarrow as pa
import pyarrow.compute as pc
import pyarrow.csv

from genenetval_cy.errors import InputError
from genenetval_cy.genes.index import TEXT, Kind, entries, fits, flat, text_array
from genenetval_cy.io.opening import MAX_TABLE_BYTES, MEGABYTE, read_pieces
from genenetval_cy.io.tables.delimited import read_text_table
from genenetval_cy.io.tables.roles import profile
from genenetval_cy.references.kegg.archive import MAX_GENE_INFO_BYTES, unpack_gene_info
from genenetval_cy.references.kegg.copy import CONVERSIONS, GENES, KeggCopy

ENSEMBL_GENE = r"ENS[A-Z]*G\d{11}|FBgn\d{7}|WBGene\d{8}|Zm\d{5}[a-z]+\d+"
_CONVERTED = dict(zip(CONVERSIONS, (Kind.NCBI_GENE, Kind.NCBI_PROTEIN, Kind.UNIPROT), strict=True))
_FORMATS = "NCBI's gene_info, SGD_features.tab, KEGG's gene list, or a table of two columns"
_COMMENTS = re.compile(rb"(?:\xef\xbb\xbf)?(?:(?:#|tax_id\t).*\n)*+")


class Pairs(NamedTuple):
    """A user's two columns. Which of them holds the network's names is not known yet."""

    path: Path
    first: pa.Array
    second: pa.Array


def read_name_table(path: Path, genes: pa.Array | None) -> pa.Table | Pairs:
    """A gene list's entries, or a user's pairs. `genes` are the maps' ids, if there are maps."""
    text = _without_comments(_read(path))
    parse = _parser(text)
    if parse is None:
        return _pairs(path)
    table = parse(text, str(path), genes)
    if genes is not None and not pc.any(pc.is_in(table["gene"], genes)).as_py():
        raise InputError(
            f"{path} lists none of the genes on the maps. Give the list for the maps' organism."
        )
    return table


def id_entries(genes: pa.Array) -> pa.Table:
    # KEGG's fly and worm ids are the names that people use, behind a prefix.
    prefixed = genes.filter(fits(genes, r"(Dmel|CELE)_.+"))
    short = entries(Kind.LOCUS_TAG, pc.utf8_slice_codeunits(prefixed, 5), prefixed)
    return pa.concat_tables([entries(Kind.KEGG_ID, genes, genes), short])


def label_entries(labels: Mapping[str, str]) -> pa.Table:
    """The symbol that starts each box's label.

    The aliases after it are left out: one may be the symbol of a gene that is on no map.
    """
    first = pc.list_element(pc.split_pattern(text_array(list(labels.values())), ", "), 0)
    table = entries(Kind.MAP_LABEL, pc.utf8_rtrim(first, ". "), text_array(list(labels.keys())))
    return _other_than_ids(_single_words(table))


def copy_entries(copy: KeggCopy) -> list[pa.Table]:
    """The gene list and id conversions that came with a download."""
    source = "The KEGG copy's gene list"
    tables = [_kegg_list(copy.lists[GENES], source, None)] if copy.lists.get(GENES) else []
    for name, kind in _CONVERTED.items():
        if text := copy.lists.get(name):
            outside, gene = (_after_prefix(ids) for ids in _columns(text, source, (0, 1)))
            tables.append(_other_than_ids(entries(kind, outside, gene)))
    return tables


def downloaded_gene_info(packed: bytes, genes: pa.Array) -> list[pa.Table]:
    text = _without_comments(unpack_gene_info(packed))
    return [_gene_info(text, "The KEGG copy's gene_info", genes)] if text else []


def _read(path: Path) -> bytes:
    pieces = []
    for piece in read_pieces(path, size=MEGABYTE, limit=MAX_TABLE_BYTES):
        pieces.append(piece)
        if len(pieces) * MEGABYTE > MAX_GENE_INFO_BYTES:
            raise InputError(
                f"The name table {path} holds over {MAX_GENE_INFO_BYTES // MEGABYTE} MB, which "
                "is the limit. Give the file for one organism."
            )
    return b"".join(pieces)


def _without_comments(text: bytes) -> bytes:
    return _COMMENTS.sub(b"", text[:100_000], count=1) + text[100_000:]


def _parser(text: bytes) -> Callable[[bytes, str, pa.Array | None], pa.Table] | None:
    head = text[:20_000]
    if re.match(rb"\d+\t\d+(\t[^\t\n]*){13}", head):
        return _gene_info
    if re.match(rb"S\d{9}(\t[^\t\n]*){15}", head):
        return _sgd_features
    if re.match(rb"[a-z]{3,4}:\S+\t", head) and re.search(rb"; |(\t[^\t\n]*){3}", head):
        return _kegg_list
    return None


def _gene_info(text: bytes, source: str, genes: pa.Array | None) -> pa.Table:
    columns = _columns(text, source, (0, 1, 2, 3, 4, 5, 10))
    taxon, number, _, tag, *_ = columns = [pc.if_else(pc.equal(c, "-"), "", c) for c in columns]
    # KEGG's id is the NCBI Gene id in some organisms and the locus tag in others.
    if genes is None:
        telling = pc.is_valid(taxon)
        by_tag = 2 * pc.sum(pc.not_equal(tag, "")).as_py() > len(tag)
    else:
        numbers, tags = pc.is_in(number, genes), pc.is_in(tag, genes)
        by_tag = pc.sum(tags).as_py() > pc.sum(numbers).as_py()
        telling = tags if by_tag else numbers
    # A species' file has its other strains too, whose genes bear the same symbols.
    counts = pc.value_counts(taxon.filter(telling)).to_pylist()
    strain = max(counts, key=lambda count: count["counts"])["values"] if counts else ""
    number, symbol, tag, aliases, links, official = (
        column.filter(pc.equal(taxon, strain)) for column in columns[1:]
    )
    gene = pc.if_else(pc.equal(tag, ""), number, tag) if by_tag else number
    link, linked_gene = _split(links, "|", gene)
    link = _after_prefix(link)
    is_ensembl, is_sgd = fits(link, ENSEMBL_GENE), fits(link, r"S\d{9}")
    return pa.concat_tables(
        [
            id_entries(gene),
            entries(Kind.NCBI_GENE, number, gene) if by_tag else entries(Kind.LOCUS_TAG, tag, gene),
            entries(Kind.ENSEMBL, link.filter(is_ensembl), linked_gene.filter(is_ensembl)),
            entries(Kind.SGD, link.filter(is_sgd), linked_gene.filter(is_sgd)),
            entries(Kind.SYMBOL, official, gene),
            entries(Kind.SYMBOL, pc.if_else(pc.equal(symbol, official), "", symbol), gene),
            entries(Kind.ALIAS, *_split(aliases, "|", gene)),
        ]
    )


def _sgd_features(text: bytes, source: str, genes: pa.Array | None) -> pa.Table:
    sgd_id, feature, symbol, aliases = _columns(text, source, (0, 3, 4, 5))
    gene = pc.if_else(pc.equal(feature, ""), symbol, feature)  # Some genes were never located.
    return pa.concat_tables(
        [
            id_entries(gene),
            entries(Kind.SGD, sgd_id, gene),
            entries(Kind.SYMBOL, symbol, gene),
            _single_words(entries(Kind.ALIAS, *_split(aliases, "|", gene))),
        ]
    )


def _kegg_list(text: bytes, source: str, genes: pa.Array | None) -> pa.Table:
    ids, names = [], []
    for line in filter(None, text.decode("utf-8", "replace").splitlines()):
        ids.append(line.partition("\t")[0])
        before, semicolon, _ = line.rpartition("\t")[2].partition(";")
        names.append(before if semicolon else "")
    gene = _after_prefix(text_array(ids))
    listed = text_array(names)
    symbol = pc.list_element(pc.split_pattern(listed, ", ", max_splits=1), 0)
    words = [entries(Kind.SYMBOL, symbol, gene), entries(Kind.ALIAS, *_split(listed, ", ", gene))]
    return pa.concat_tables([id_entries(gene), _single_words(pa.concat_tables(words))])


def _pairs(path: Path) -> Pairs:
    cells = read_text_table(path)
    cells = cells.loc[:, (cells != "").any()]
    if cells.shape[1] == 3 and (not cells.iat[0, 0] or profile(cells.iloc[:, 0]).counts_rows):
        cells = cells.iloc[:, 1:]  # pandas' index, or R's row names
    if cells.shape[1] != 2:
        raise InputError(
            f"{path} has {cells.shape[1]} column(s), and is no gene list that can be read. "
            f"Give {_FORMATS}."
        )
    columns = []
    for _, column in cells.items():
        # One NA is a gene. Several are R's way to write an empty cell.
        is_na = column == "NA"
        columns.append(text_array(column.mask(is_na) if is_na.sum() > 1 else column))
    return Pairs(path, *columns)


def _columns(text: bytes, source: str, positions: tuple[int, ...]) -> list[pa.Array]:
    names = [f"f{position}" for position in positions]
    try:
        table = pyarrow.csv.read_csv(
            pa.BufferReader(text),
            pyarrow.csv.ReadOptions(autogenerate_column_names=True),
            pyarrow.csv.ParseOptions(delimiter="\t", quote_char=False),
            pyarrow.csv.ConvertOptions(
                include_columns=names, column_types=dict.fromkeys(names, TEXT)
            ),
        )
    except (pa.ArrowException, UnicodeError) as error:
        raise InputError(f"{source} is cut or damaged ({error}). Get it again.") from error
    return [flat(column) for column in table.columns]


def _split(cells: pa.Array, separator: str, genes: pa.Array) -> tuple[pa.Array, pa.Array]:
    parts = pc.split_pattern(cells, separator)
    return parts.flatten(), genes.take(pc.list_parent_indices(parts))


def _after_prefix(ids: pa.Array) -> pa.Array:
    parts = pc.split_pattern(ids, ":", max_splits=1)
    return parts.values.take(pc.subtract(parts.offsets[1:], 1))


def _other_than_ids(table: pa.Table) -> pa.Table:
    return table.filter(pc.not_equal(table["name"], table["gene"]))


def _single_words(table: pa.Table) -> pa.Table:
    """Where a gene has no symbol, lists and labels put its description."""
    return table.filter(pc.invert(pc.match_substring(table["name"], " ")))
