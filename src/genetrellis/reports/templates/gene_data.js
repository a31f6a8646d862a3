// Reads what reports/gene_scripts.py writes.
const LAYOUT = JSON.parse(document.querySelector("#layout script").textContent);
const EVERY_GENE = "";
const ARRAYS = { float64: Float64Array, int8: Int8Array, int16: Int16Array, int32: Int32Array };
const loaded = new Map();

// Each data script calls this.
function genetrellisData(text) {
  document.currentScript.content = JSON.parse(text);
}

function load(file) {
  if (!loaded.has(file)) {
    const script = Object.assign(document.createElement("script"), { src: `${LAYOUT.folder}/${file}` });
    const done = new Promise((resolve, reject) => {
      script.onload = script.onerror = () => ("content" in script ? resolve(script.content) : reject(new Error(`${file} is missing`)));
    });
    loaded.set(file, done);
    document.head.append(script);
  }
  return loaded.get(file);
}

function crc32(text) {
  let sum = ~0;
  for (const byte of new TextEncoder().encode(text)) {
    sum ^= byte;
    for (let bit = 0; bit < 8; bit++) sum = (sum >>> 1) ^ (sum & 1 ? 0xedb88320 : 0);
  }
  return ~sum >>> 0;
}

// Only the wanted rows are decoded: three bytes take four letters.
function decoded({ type, levels, isWhole }, cells, first, count) {
  if (!type) return cells.slice(first, first + count);
  const size = ARRAYS[type].BYTES_PER_ELEMENT;
  const [start, end] = [first * size, (first + count) * size];
  const letters = atob(cells.slice(4 * Math.floor(start / 3), 4 * Math.ceil(end / 3))).substr(start % 3, end - start);
  const numbers = [...new ARRAYS[type](Uint8Array.from(letters, (letter) => letter.charCodeAt()).buffer)];
  if (levels) return numbers.map((code) => levels[code] ?? null);
  return numbers.map((number) => (Number.isNaN(number) ? null : isWhole ? BigInt(number) : number));
}

const headOf = ({ key, parts }) => load(`${key}.0of${parts}.js`);

// An entry's rows about a gene, by table. Whole numbers are BigInts, and a missing value is null.
async function rowsAbout(entry, gene) {
  const file = `${entry.key}.${1 + (crc32(gene) % entry.parts)}of${entry.parts}.js`;
  const [head, part] = await Promise.all([headOf(entry), load(file)]);
  const tables = {};
  for (const [name, { genes, counts, cells }] of Object.entries(part)) {
    const at = genes.indexOf(gene);
    if (at < 0) continue;
    const first = counts.slice(0, at).reduce((sum, count) => sum + count, 0);
    const columns = head.tables[name].map((column, number) => [column.name, decoded(column, cells[number], first, counts[at])]);
    tables[name] = Array.from({ length: counts[at] }, (_, row) => Object.fromEntries(columns.map(([key, values]) => [key, values[row]])));
  }
  return tables;
}

