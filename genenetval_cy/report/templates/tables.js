"use strict";
// Sorting and searching. Without this script, the tables are still whole.
for (const block of document.querySelectorAll(".table")) {
  const body = block.querySelector("tbody");
  const rows = Array.from(body.rows);
  const headings = Array.from(block.querySelectorAll("th"));
  const byText = new Intl.Collator("en", { numeric: true }).compare;

  headings.forEach((heading, column) => {
    const isText = heading.classList.contains("text");
    const compare = isText ? byText : (a, b) => a - b;
    const valueOf = (row) => (isText ? row.cells[column].textContent : row.cells[column].dataset.n);
    heading.querySelector("button").addEventListener("click", () => {
      // A third click brings back the report's own order. Empty cells always come last.
      const order = { ascending: "descending", descending: null }[heading.getAttribute("aria-sort")];
      headings.forEach((other) => other.removeAttribute("aria-sort"));
      if (order === null) return body.append(...rows);
      heading.setAttribute("aria-sort", order || "ascending");
      const sign = order ? -1 : 1;
      const filled = rows.filter(valueOf).sort((a, b) => sign * compare(valueOf(a), valueOf(b)));
      body.append(...filled, ...rows.filter((row) => !valueOf(row)));
    });
  });

  const search = block.querySelector(".search");
  if (!search) continue;
  const texts = rows.map((row) => Array.from(row.cells, (cell) => cell.textContent).join("\n").toLowerCase());
  search.hidden = false;
  search.addEventListener("input", (event) => {
    const words = event.target.value.toLowerCase().split(/\s+/);
    rows.forEach((row, at) => (row.hidden = !words.every((word) => texts[at].includes(word))));
    const found = rows.filter((row) => !row.hidden).length;
    search.querySelector("output").value = `${found.toLocaleString("en")} of ${rows.length.toLocaleString("en")} rows`;
  });
}
