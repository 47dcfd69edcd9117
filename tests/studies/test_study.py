import json

import pandas as pd
import pytest

import genenetval_cy as gnv
from genenetval_cy.errors import Cancelled
from genenetval_cy.studies import compare, noise, roc, sweep
from tests.studies.examples import WIRED, random_edges, scored, weighted

STUDIES = {
    "roc": lambda result, **options: roc(result, draws=10, **options),
    "noise": lambda result, **options: noise(result, draws=1, **options),
    "sweep": lambda result, **options: sweep(result, steps=3, **options),
    "compare": lambda result, **options: compare([result, scored()], **options),
}
each_study = pytest.mark.parametrize("study", STUDIES.values(), ids=STUDIES)


@pytest.fixture(scope="module")
def result():
    edges = [*random_edges(30), *WIRED, ("x1", "x2")]
    return scored(weighted(edges, range(len(edges))))


@each_study
def test_json_is_strict_and_follows_the_seed(study, result):
    texts = [json.dumps(study(result, seed=seed).to_dict(), allow_nan=False) for seed in (1, 1, 2)]
    assert texts[0] == texts[1] != texts[2].replace('"seed": 2', '"seed": 1')


@each_study
def test_progress_reaches_the_end_and_can_cancel(study, result):
    told = []
    study(result, progress=lambda stage, done, total: told.append(done / total))
    assert told == sorted(told) and told[-1] == 1

    def cancel(*_):
        raise Cancelled

    with pytest.raises(Cancelled):
        study(result, progress=cancel)


@each_study
def test_a_network_must_be_scored_first(study):
    with pytest.raises(gnv.InputError, match=r"genenetval_cy\.score"):
        study(WIRED)


@each_study
def test_saves_tables_and_three_kinds_of_picture(study, result, tmp_path):
    done, folder = study(result), tmp_path / "étude 1"
    assert sorted(done.save(folder)) == sorted(folder.glob("[!.]*"))
    saved = pd.read_csv(folder / f"{done.name}.csv")
    pd.testing.assert_frame_equal(saved, done.table, check_dtype=False)
    for kind, start in {"png": b"\x89PNG", "svg": b"<?xml", "pdf": b"%PDF"}.items():
        assert (folder / f"{done.name}.{kind}").read_bytes().startswith(start)


def test_one_file_in_the_way_stops_all_writing(result, tmp_path):
    study, mine = noise(result, draws=2), tmp_path / "noise.pdf"
    mine.write_bytes(b"mine")
    with pytest.raises(gnv.OutputError, match=r"noise\.pdf"):
        study.save(tmp_path)
    assert list(tmp_path.iterdir()) == [mine] and mine.read_bytes() == b"mine"
    study.save(tmp_path, overwrite=True)
    assert mine.read_bytes().startswith(b"%PDF")
