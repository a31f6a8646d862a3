// Merges the project's style and favourites into Neo4j Browser's storage, and opens Browser.
// What we stored last time is remembered, so that anything that differs from it is the user's, and stays.

const read = (key, otherwise) => JSON.parse(localStorage.getItem(key)) ?? otherwise;
const write = (key, value) => localStorage.setItem(key, JSON.stringify(value));
const OURS = "genetrellis-";

function mergeStyle(style) {
  const saved = read("neo4j.grass", {});
  const before = read("genetrellis.style", {});
  const merged = { node: saved.node ?? {}, relationship: saved.relationship ?? {} };
  for (const [selector, rule] of Object.entries(style)) {
    const edits = Object.entries(before[selector] ? (saved[selector] ?? {}) : {});
    merged[selector] = { ...rule, ...Object.fromEntries(edits.filter(([key, value]) => before[selector][key] !== value)) };
  }
  for (const [selector, rule] of Object.entries(saved)) {
    if (JSON.stringify(rule) !== JSON.stringify(before[selector])) merged[selector] ??= rule;
  }
  // A rule older than ours may be the user's choice or Browser's arbitrary one. Ours replaces it, and a copy is kept.
  if (Object.keys(style).some((selector) => saved[selector] && !before[selector])) {
    const content = `// My style before ${new Date().toLocaleString()}\n:style ${JSON.stringify(saved)}`;
    write("neo4j.documents", [...read("neo4j.documents", []), { id: crypto.randomUUID(), content }]);
  }
  write("neo4j.grass", merged);
  write("genetrellis.style", style);
}

function mergeFavourites(folders) {
  const before = read("genetrellis.favourites", []);
  const isUntouched = ({ content, folder }) => folder?.startsWith(OURS) && before.includes(content);
  const favourites = read("neo4j.documents", []).filter((favourite) => !isUntouched(favourite));
  for (const [name, contents] of Object.entries(folders)) {
    favourites.push(...contents.map((content) => ({ id: crypto.randomUUID(), folder: OURS + name, content })));
  }
  const isNeeded = ({ id }) => !id.startsWith(OURS) || favourites.some(({ folder }) => folder === id);
  const kept = read("neo4j.folders", []).filter(isNeeded);
  const added = Object.keys(folders).map((name) => ({ id: OURS + name, name }));
  write("neo4j.documents", favourites);
  write("neo4j.folders", [...kept, ...added.filter(({ id }) => !kept.some((folder) => folder.id === id))]);
  write("genetrellis.favourites", Object.values(folders).flat());
}

function mergeSettings(command) {
  const settings = read("neo4j.settings", {});
  if ([undefined, ":play start", read("genetrellis.command")].includes(settings.initCmd)) {
    settings.initCmd = command;
    write("genetrellis.command", command);
  }
  // Browser's default of 100 is less than many genes have. Without a limit, a double-click on a run would freeze the page.
  if ([undefined, 100].includes(settings.maxNeighbours)) settings.maxNeighbours = 1000;
  write("neo4j.settings", settings);
}

try {
  const setup = await (await fetch("setup.json", { cache: "no-store" })).json();
  mergeStyle(setup.style);
  mergeFavourites(setup.folders);
  mergeSettings(setup.command);
  write("genetrellis.marks", setup.marks);
  location.replace(`../${new URL(setup.browser).search}`);
} catch (error) {
  document.getElementById("state").textContent =
    `Could not prepare Neo4j Browser (${error}). Allow this site to store data, and run "genetrellis db browse" again.`;
}
