// A table of any length. The server sorts and filters it, and only the rows in sight are fetched and drawn.

import { fill, h } from "./dom.js";
import { askHere } from "./store.js";

const PAGE = 100;
const SPARE_ROWS = 4;

export class Table {
  /**
   * `action` takes `query()` with `sort`, `descending`, `start` and `count`, and gives `total` and `rows`.
   * A column has a `label`, a grid `width` and `cell(row)`; `sort` names what it sorts by.
   * The optional `below(row)` gives each row a second line.
   */
  constructor(element, options) {
    const defaults = { onPick() {}, onLoad() {}, isChosen: () => false, empty: () => "Nothing fits." };
    Object.assign(this, defaults, options, { element, order: {}, total: 0, pages: new Map(), drawn: new Map() });
    this.rowHeight = this.below ? 40 : 25;
    this.head = h("div", { class: "head", role: "row" });
    this.rows = h("div", { class: "rows" });
    this.remark = h("p", { class: "empty", role: "status" });
    this.body = h("div", { class: "body", onscroll: () => this.draw() }, this.rows, this.remark);
    this.body.onclick = (event) => {
      const line = event.target.closest("[role=row]");
      if (!line || !line.row) return;
      element.focus();
      this.picked = line.index;
      this.onPick(line.row, line.index, event);
    };
    element.onkeydown = (event) => this.onKey(event);
    element.classList.add("table");
    element.setAttribute("role", "grid");
    element.tabIndex = 0;
    fill(element, [this.head, this.body]);
    window.addEventListener("resize", () => this.draw());
  }

  /** What the server needs in order to list these same rows. */
  listing() {
    return Object.assign({}, this.query(), this.order);
  }

  /** Fetch afresh. The old rows stay until the new ones are here, and `fromTop` then scrolls up. */
  async load({ fromTop = false } = {}) {
    const pages = (this.pages = new Map());
    this.loaded = null;
    if (!this.total) this.say("");
    this.drawHead();
    try {
      this.asked = this.listing();
      const reply = await this.page(fromTop ? 0 : Math.floor(this.body.scrollTop / this.rowHeight / PAGE));
      if (pages !== this.pages) return;
      this.settle(reply.total, reply.total ? "" : this.empty(reply), fromTop);
      this.onLoad(reply);
    } catch (error) {
      if (pages === this.pages && !error.cancelled) this.settle(0, error.message);
    }
  }

  clear(remark = "") {
    this.pages = new Map();
    this.settle(0, remark);
  }

  /** The up and down arrows pick the row beside the chosen one. */
  onKey(event) {
    const step = { 38: -1, 40: 1 }[event.keyCode];
    if (!step) return;
    event.preventDefault();
    const chosen = Array.from(this.drawn.values()).find((line) => this.isChosen(line.row));
    const line = this.drawn.get(chosen ? chosen.index + step : Math.ceil(this.body.scrollTop / this.rowHeight));
    if (!line) return;
    this.scrollTo(line.index);
    this.onPick(line.row, line.index, event);
  }

  scrollTo(index) {
    const { body, rowHeight } = this;
    const top = index * rowHeight;
    const isFar = Math.abs(top - body.scrollTop) > 2 * body.clientHeight;
    if (isFar) body.scrollTop = top - body.clientHeight / 2;
    else body.scrollTop = Math.max(Math.min(body.scrollTop, top), top + rowHeight - body.clientHeight);
    this.draw();
  }

  /** Keep the row that was last picked in sight, when the card has taken its room. */
  reveal() {
    const line = this.drawn.get(this.picked);
    if (line && this.isChosen(line.row)) this.scrollTo(line.index);
  }

  /** Draw the rows in sight. A row that has not changed keeps its element, so no click is lost. */
  draw() {
    if (this.loaded !== this.pages || !this.element.offsetParent) return;
    const { body, rowHeight, pages, drawn } = this;
    this.head.style.paddingRight = `${body.offsetWidth - body.clientWidth}px`;
    const first = Math.max(0, Math.floor(body.scrollTop / rowHeight) - SPARE_ROWS);
    const end = Math.min(this.total, first + Math.ceil(window.innerHeight / rowHeight) + 2 * SPARE_ROWS);
    this.drawn = new Map();
    for (let index = first; index < end; index++) {
      const page = this.page(Math.floor(index / PAGE));
      if (!page.rows && !page.awaited) page.awaited = page.then(() => pages === this.pages && this.draw(), () => {});
      const row = page.rows && page.rows[index % PAGE];
      const old = drawn.get(index);
      const isSame = old && (!row || old.content === JSON.stringify(row));
      if (!row && !old) continue;
      const line = isSame ? old : this.rows.appendChild(this.line(row, index));
      if (isSame) drawn.delete(index);
      line.setAttribute("aria-selected", Boolean(this.isChosen(line.row)));
      this.drawn.set(index, line);
    }
    for (const gone of drawn.values()) gone.remove();
  }

  page(number) {
    if (!this.pages.has(number)) {
      const page = askHere(this.action, Object.assign({ start: number * PAGE, count: PAGE }, this.asked));
      page.then((reply) => (page.rows = reply.rows), () => {});
      this.pages.set(number, page);
    }
    return this.pages.get(number);
  }

  settle(total, remark, fromTop) {
    this.total = total;
    this.loaded = this.pages;
    this.element.setAttribute("aria-rowcount", total);
    this.rows.style.height = `${total * this.rowHeight}px`;
    if (fromTop) this.body.scrollTop = 0;
    this.say(remark);
    this.draw();
  }

  say(remark) {
    this.remark.textContent = remark;
    this.remark.hidden = !remark;
  }

  line(row, index) {
    const cells = this.columns().map(({ cell, numeric }) => {
      const content = cell(row);
      return h("span", { role: "gridcell", class: numeric ? "number" : null, title: typeof content === "string" ? content : null }, content);
    });
    const style = { top: `${index * this.rowHeight}px`, height: `${this.rowHeight}px`, gridTemplateColumns: this.widths() };
    const second = this.below && h("span", { class: "below" }, this.below(row));
    const line = h("div", { role: "row", "aria-rowindex": index + 1, style }, ...cells, second);
    return Object.assign(line, { row, index, content: JSON.stringify(row) });
  }

  widths() {
    return this.columns().map(({ width }) => width).join(" ");
  }

  drawHead() {
    this.head.style.gridTemplateColumns = this.widths();
    fill(this.head, this.columns().map(({ label, hint, sort, descending = false, numeric }) => {
      const isSorted = sort && this.order.sort === sort;
      const onclick = () => {
        this.order = { sort, descending: isSorted ? !this.order.descending : descending };
        this.load({ fromTop: true });
      };
      const sorted = isSorted ? (this.order.descending ? "descending" : "ascending") : "none";
      return h("span", { role: "columnheader", "aria-sort": sorted, class: numeric ? "number" : null, title: hint },
        sort ? h("button", { onclick }, label) : label);
    }));
  }
}
