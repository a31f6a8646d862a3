const PRINTED_ROWS = 100;
const PRINTED_WIDTH = 680;
const LISTED_GENES = 8;
const LONG_TEXT = 20;

// A remark, such as a share, can follow a gene after a no-break space.
function listGenes(cell, text, most = LISTED_GENES) {
  const entries = text ? text.split(/, ?/) : [];
  cell.replaceChildren();
  entries.slice(0, most).forEach((entry, at) => {
    const [symbol] = entry.split("\u00a0");
    cell.append(at ? ", " : "", htmlElement("a", symbol, { href: geneAddress(symbol) }), entry.slice(symbol.length));
  });
  if (entries.length > most) {
    const showAll = () => listGenes(cell, text, Infinity);
    cell.append(" ", htmlElement("button", `and ${entries.length - most} more`, { onclick: showAll }));
  }
}

function fillCell(cell, column, row, link) {
  const text = column.cells[row];
  cell.classList.toggle("number", column.isNumber);
  cell.classList.toggle("long", text.length > LONG_TEXT);
  if (link) cell.append(htmlElement("a", text, { href: link }));
  else if (column.hasGenes) listGenes(cell, text);
  // Lines may break after an underscore, which joins the words of many sets' names.
  else cell.append(...visible(text).split(/(?<=_)/).flatMap((word, at) => (at ? [htmlElement("wbr", ""), word] : word)));
  if (column.hasBars && text) {
    cell.classList.add("bar");
    cell.style.setProperty("--fill", `${(100 * Math.abs(column.keys[row])) / column.tallest}%`);
  }
}

// The page holds every row as data, and only those in view as elements.
function browse(block) {
  const { columns, links } = dataOf(block);
  const [table, search, count] = ["table", "input", ".count"].map((selector) => block.querySelector(selector));
  const [previous, next] = block.querySelectorAll(".controls button");
  const pageRows = Number(block.dataset.pageRows);
  const everyRow = [...(columns[0]?.cells.keys() ?? [])];
  const addresses = new Map(Object.entries(links));
  let [sorted, matching, first] = [everyRow, everyRow, 0];
  for (const column of columns) {
    column.keys = column.isNumber ? column.cells.map((text) => Number(text.replace("inf", "Infinity"))) : column.cells;
    if (column.hasBars) column.tallest = column.keys.reduce((most, key) => Math.max(most, Math.abs(key)), 0);
  }

  function show(start, most, advice = "") {
    const rows = matching.slice(start, start + most);
    table.tBodies[0].replaceChildren();
    for (const row of rows) {
      const line = table.tBodies[0].insertRow();
      columns.forEach((column, at) => fillCell(line.insertCell(), column, row, !at && addresses.get(column.cells[row])));
    }
    if (!count) return;
    const [found, all, from, to] = [matching.length, everyRow.length, start + 1, start + rows.length].map((number) => number.toLocaleString("en"));
    const total = search.value.trim() ? `${found} of ${all} rows match “${search.value.trim()}”.` : `${all} rows.`;
    count.textContent = rows.length < matching.length ? `${total} These are rows ${from} to ${to}. ${advice}`.trim() : total;
    [previous.disabled, next.disabled] = [start === 0, start + most >= matching.length];
    previous.hidden = next.hidden = everyRow.length <= pageRows;
  }

  // Until the reader sorts, a search for TP53 puts its row before that of TP53BP1.
  function filter() {
    const wanted = search?.value.trim().toLowerCase();
    matching = sorted;
    if (wanted) {
      const texts = columns.map((column) => (column.lower ??= column.cells.map((text) => text.toLowerCase())));
      const isExact = (row) => sorted === everyRow && texts.some((cells) => cells[row] === wanted);
      const found = sorted.filter((row) => texts.some((cells) => cells[row].includes(wanted)));
      matching = [...found.filter(isExact), ...found.filter((row) => !isExact(row))];
    }
    show((first = 0), pageRows);
  }

  function sortBy(heading) {
    const { cells, keys, isNumber } = columns[heading.cellIndex];
    const direction = heading.ariaSort === "ascending" ? -1 : 1;
    for (const other of heading.parentNode.cells) other.ariaSort = null;
    heading.ariaSort = direction > 0 ? "ascending" : "descending";
    const compare = isNumber ? (a, b) => a - b : new Intl.Collator("en", { numeric: true }).compare;
    // Empty cells go last in either direction.
    sorted = [...everyRow].sort((a, b) => !cells[a] - !cells[b] || direction * compare(keys[a], keys[b]));
    filter();
  }

  // Paper cannot scroll, so the table shrinks until its last column fits.
  window.addEventListener("beforeprint", () => {
    show(0, PRINTED_ROWS, "The others are not printed.");
    table.style.width = "min-content";
    table.style.setProperty("--print-zoom", Math.min(0.75, PRINTED_WIDTH / table.offsetWidth));
    table.style.width = "";
  });
  window.addEventListener("afterprint", () => show(first, pageRows));
  for (const heading of table.tHead.rows[0].cells) heading.addEventListener("click", () => sortBy(heading));
  search?.addEventListener("input", filter);
  previous?.addEventListener("click", () => show((first -= pageRows), pageRows));
  next?.addEventListener("click", () => show((first += pageRows), pageRows));
  filter();
}

document.querySelectorAll("div.table").forEach(browse);

