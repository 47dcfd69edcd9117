"""What release 1.0 stored, spelled out. Every later release must pass these unchanged."""

import hashlib
import json
import zipfile

import pandas as pd

import genenetval_cy as gnv

KGML = (
    b'<pathway name="path:tst00001" org="tst" title="Test"><entry id="1" name="tst:1" type="gene"/>'
    b'<entry id="2" name="tst:2" type="gene"/><relation entry1="1" entry2="2"/></pathway>'
)
GENES = b"tst:1\tCDS\t1:1..9\tONE; first\ntst:2\tCDS\t1:10..19\tTWO; second\n"


def digest(content):
    return hashlib.sha256(hashlib.sha256(content).digest()).hexdigest()


def test_a_kegg_copy_of_format_1_opens(tmp_path):
    record = {
        "source": "https://rest.kegg.jp",
        "organism": "tst",
        "organism_name": "Test organism",
        "date": "2027-01-02",
        "release": "",
        "sha256": digest(KGML),
        "skipped": ["tst00002"],
    }
    manifest = {"format": 1, "record": record, "lists": {"genes.tsv": digest(GENES)}}
    with zipfile.ZipFile(tmp_path / "copy.zip", "w") as archive:
        archive.writestr("genenetval-kegg.json", json.dumps(manifest))
        archive.writestr("genes.tsv", GENES)
        archive.writestr("tst00001.xml", KGML)
    result = gnv.score([("ONE", "TWO")], tmp_path / "copy.zip")
    assert (result.validity, result.to_dict()["reference"]["date"]) == (1, "2027-01-02")


def test_a_scored_and_curated_network_of_format_1_resumes(cytoscape):
    network = cytoscape.push(gnv.read_network([("A", "C")]))
    edges = network.read().edge_suids
    scoring = {
        "reference": "network",
        "source": {"name": "network"},
        "options": {
            **{"level": 3, "pathway": None, "draws": 0, "null": "degree", "seed": 0},
            **{"rank_by": "fit", "names": [], "name_column": "name"},
        },
        "fingerprint": hashlib.sha256(b'["A","C"]' + (1).to_bytes(8, "little")).hexdigest(),
    }
    row = {"scoring": json.dumps(scoring), "level": 3, "validity": 1.0, "format": 1}
    network.tables.write_row({f"GeneNetVal::{k}": row[k] for k in row})
    stored = pd.DataFrame({"status": "hit", "decision": "rejected", "note": "mine"}, index=edges)
    network.tables.edges.write(stored.add_prefix("GeneNetVal::"))

    assert network.resume([("A", "B"), ("B", "C")]).scores.hits == [0, 1, 0]
    assert network.decision(edges[0]) == ("rejected", "mine")
