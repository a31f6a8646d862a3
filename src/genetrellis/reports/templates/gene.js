// Fills the tables of reports/gene.py for the gene in the address.
const DRAWN_NEIGHBOURS = 30;
const main = document.querySelector("main");

// As reports/numbers.py writes a value.
function readable(value, digits = 4) {
  if (typeof value !== "number") return Array.isArray(value) ? value.join(", ") : String(value ?? "");
  const size = Math.abs(value);
  if (size === Infinity) return value > 0 ? "inf" : "-inf";
  if (size === 0 || (size >= 10 ** (digits - 1) && size < 1e15)) return value.toFixed(0);
  return size < 1e-4 ? value.toExponential(digits - 1).replace(/e-(\d)$/, "e-0$1") : value.toPrecision(digits);
}

function byContrast(scores, labels) {
  const parts = new Map();
  for (const [key, heading, name] of labels) {
    const text = readable(scores[key]);
    if (text) parts.set(heading, [...(parts.get(heading) ?? []), `${name} ${text}`]);
  }
  return [...parts].map(([heading, texts]) => heading + texts.join(", ")).join("; ");
}

// An entry's rows by topic. Its scores and lists become one line of text.
async function topicRows(entry, gene) {
  const [head, { scores = [], lists = [], ...rows }] = await Promise.all([headOf(entry), rowsAbout(entry, gene)]);
  if (head.tables.significant_in) Object.assign(rows, await rowsAbout(entry, EVERY_GENE));
  const texts = scores.map((row) => byContrast(row, head.labels));
  const among = lists.map(({ list }) => list).sort().join(", ");
  if (entry.kind !== "Run") return { ...rows, scores: texts.filter(Boolean).map((scores) => ({ scores })) };
  if (among && !texts.length) texts.push("");
  return { ...rows, runs: texts.map((scores) => ({ method: entry.method, among, scores })) };
}

function inOrder(rows, order) {
  const sortable = (value) => (Array.isArray(value) ? value.length : value);
  return rows.sort((first, second) => {
    for (const key of order) {
      const [a, b] = [first, second].map((row) => sortable(row[key.replace("-", "")]) ?? null);
      // Missing values go last in either direction.
      const difference = (a === null) - (b === null) || (key.startsWith("-") ? -1 : 1) * ((a > b) - (a < b));
      if (difference) return difference;
    }
    return 0;
  });
}

function gathered(name, { columns, order, addition }, known) {
  const rows = known.flatMap(({ entry, tables }, age) => (tables[name] ?? []).map((row) => ({ [columns[0]]: entry.name, age, ...row })));
  if (addition) {
    const keyOf = (row) => JSON.stringify(addition.keys.map((key) => String(row[key])));
    const added = Map.groupBy(known.flatMap(({ tables }) => tables[addition.table] ?? []), keyOf);
    for (const row of rows) row[addition.column] = [...new Set(added.get(keyOf(row))?.flatMap((other) => other[addition.column]))].sort();
  }
  return inOrder(rows, order);
}

const copyOf = (selector) => document.querySelector(selector).content.firstElementChild.cloneNode(true);
const setData = (element, data) => (element.querySelector("script").textContent = JSON.stringify(data));

// A column that is empty in every row is left out.
function showTable(topic, rows, links = {}) {
  const section = main.appendChild(copyOf(`template[data-topic=${topic}]`));
  const block = section.querySelector(".table");
  const headings = [...block.querySelectorAll("th")];
  const columns = dataOf(block).columns.flatMap((column, at) => {
    const values = rows.map((row) => row[LAYOUT.topics[topic].columns[at]]);
    const cells = values.map((value) => readable(value, 3));
    const isNumber = values.some((value) => ["number", "bigint"].includes(typeof value));
    headings[at].classList.toggle("number", isNumber);
    if (cells.some(Boolean)) return { ...column, isNumber, cells };
    headings[at].remove();
    return [];
  });
  if (rows.length <= Number(block.dataset.plainRows)) block.querySelector(".controls").remove();
  setData(block, { columns, links });
  browse(block);
  hintSideways(block.querySelector(".scroll"));
  return section;
}

async function showNetwork(section, gene, network, neighbours, names) {
  const genes = [gene, ...neighbours.slice(0, DRAWN_NEIGHBOURS).map((row) => row.gene)];
  const rows = await Promise.all(genes.map((symbol) => rowsAbout(network, symbol)));
  const figure = section.insertBefore(copyOf("#network"), section.querySelector(".table"));
  const data = dataOf(figure);
  const [centre, neighbour] = [0, 1].map((group) => data.nodes.find((node) => node.group === group));
  const width = data.lines[0].edges[0][2];
  data.groups[0].name = gene;
  data.nodes = genes.map((name, at) => ({ ...(at ? neighbour : centre), name, label: [name], note: names.fact(name, "name") }));
  data.lines[0].edges = rows.flatMap((tables, at) => tables.neighbours.map((row) => [at, genes.indexOf(row.gene), width]).filter(([, other]) => other > at));
  const order = neighbours[0].score === undefined ? "in alphabetical order" : "by score";
  const cut = neighbours.length > DRAWN_NEIGHBOURS ? ` These are the first ${DRAWN_NEIGHBOURS} of ${neighbours.length.toLocaleString("en")}, ${order}.` : "";
  const caption = `Its neighbours in ${network.name}, and the edges among them.${cut}`;
  figure.querySelector("figcaption").textContent = figure.querySelector(".drawing").ariaLabel = caption;
  setData(figure, data);
  explore(figure);
}

function announce(title, summary) {
  document.title = document.querySelector("h1").textContent = visible(title);
  document.querySelector(".summary").textContent = visible(summary);
}

const warn = (text) => document.querySelector("header").append(htmlElement("p", text, { className: "note" }));

async function showGene(gene, entries, names) {
  const facts = LAYOUT.identity.map((key) => [key, names.fact(gene, key).replaceAll("|", ", ")]).filter(([, value]) => value);
  announce(gene, `${facts.map(([key, value]) => (key === "name" ? value : `${key}: ${value}`)).join("; ") || "A gene outside the catalogue"}.`);
  const all = await Promise.all(entries.map(async (entry) => ({ entry, tables: await topicRows(entry, gene).catch(() => null) })));
  const [known, missing] = [all.filter(({ tables }) => tables), all.filter(({ tables }) => !tables)];
  if (missing.length) warn(`The values of ${missing.map(({ entry }) => entry.name).join(", ")} are missing here. The command "genetrellis gene" writes them again.`);
  const links = Object.fromEntries(entries.filter(({ link }) => link).map(({ name, link }) => [name, link]));
  const pictures = [];
  for (const [name, topic] of Object.entries(LAYOUT.topics)) {
    const rows = gathered(name, topic, known);
    if (!rows.length) continue;
    if (name === "neighbours") for (const row of rows) row.name = names.fact(row.gene, "name");
    const section = showTable(name, rows, links);
    if (name === "expression" && rows.some((row) => row.samples && row.median === null)) {
      section.append(htmlElement("p", "Groups of one or two samples have no values here, because those would be the samples' own.", { className: "kicker" }));
    }
    for (const [age, neighbours] of name === "neighbours" ? Map.groupBy(rows, (row) => row.age) : []) {
      pictures.push(() => showNetwork(section, gene, known[age].entry, neighbours, names));
    }
  }
  if (!main.children.length && !missing.length) main.append(htmlElement("p", "No source or run of this project has this gene."));
  for (const draw of pictures) await draw();
}

function showChoices(title, genes, names) {
  const rows = genes.map((gene) => ({ gene, name: names.fact(gene, "name") }));
  if (rows.length) showTable("neighbours", rows).querySelector("h2").textContent = title;
}

function askedGene() {
  // The address is read as a query, which accepts a lone % sign.
  const fromLink = new URLSearchParams(`gene=${location.hash.slice(1).replace(/[&+]/g, encodeURIComponent)}`).get("gene");
  return fromLink || new URLSearchParams(location.search).get("gene") || "";
}

async function showPage() {
  const asked = askedGene();
  announce(asked || "Genes", asked ? "Loading." : "Type a gene to see all that the project knows of it.");
  if (!asked) return;
  const [list, isEdited] = await Promise.all([load("entries.js"), load("edited.js")]);
  const names = new GeneNames(...(await Promise.all(list.names.map((key) => headOf({ key, parts: 0 })))));
  const found = names.find(asked);
  if (isEdited) warn('The graph was edited in Cypher after this page was written. The command "genetrellis gene" brings the page up to date.');
  if (found.length === 1) return showGene(found[0], list.entries, names);
  announce(asked, found.length ? "Several genes have this name." : "No gene of the project has this symbol, synonym or identifier.");
  showChoices(found.length ? "Choose one" : "Genes with a similar name", found.length ? found : names.resembling(asked), names);
}

// Loading the page anew also reads the list of sources and runs anew.
window.addEventListener("hashchange", () => {
  window.scrollTo(0, 0);
  location.reload();
});
window.addEventListener("DOMContentLoaded", () =>
  showPage()
    .catch((error) => warn(`This page cannot be shown: ${error.message}. It needs the folder ${LAYOUT.folder} beside it. The command "genetrellis gene" writes that again.`))
    .finally(() => (main.ariaBusy = "false")),
);
