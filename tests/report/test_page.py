"""The report in a browser, with no network connection."""

import genenetval_cy as gnv
from genenetval_cy.report.html import render_report
from tests.chromium import browser  # noqa: F401
from tests.small_example import example_network, example_pathways


def test_tables_sort_and_search(browser, tmp_path):  # noqa: F811
    result, file = gnv.score(example_network(), example_pathways()), tmp_path / "report.html"
    file.write_text(render_report(result), encoding="utf-8")
    with browser.new_context(offline=True) as context:
        page = context.new_page()
        page.goto(file.as_uri())
        table = page.locator("#edges")

        def shown(column):
            return table.locator(f"tbody tr:visible td:nth-child({column})").all_inner_texts()

        as_written, rank = shown(4), table.get_by_role("button", name="Rank")
        for order in (sorted(as_written, key=int), sorted(as_written, key=int)[::-1], as_written):
            rank.click()
            assert shown(4) == order
        table.get_by_role("searchbox").fill("hk1")
        found = list(zip(shown(1), shown(2), strict=True))
        assert len(found) == (result.edges[["source", "target"]] == "HK1").any(axis=1).sum() > 0
        assert all("HK1" in pair for pair in found)
        assert table.locator("output").inner_text() == f"{len(found)} of 38 rows"
