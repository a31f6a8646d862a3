// What Neo4j Browser has no setting for. It runs in our copy of Browser's page.
{
  const read = (key) => JSON.parse(localStorage.getItem(key)) ?? {};
  const COLOURS = /\/\/\sColours:\s(?:all\sruns|run\s([a-z][a-z0-9_]*))/;

  const set = (element, attribute, value) => {
    if (element.getAttribute(attribute) !== value) element.setAttribute(attribute, value);
  };

  // Browser has one style for all pictures, in which one run's seed hides another run's candidate.
  const colourByRun = (frame, run) => {
    const marks = read("genetrellis.marks");
    if (!Object.hasOwn(marks, run)) return;
    const style = read("neo4j.grass");
    for (const node of frame.querySelectorAll("g.node")) {
      const { labels } = node.__data__;
      if (!labels.includes("Gene")) continue;
      const own = ["Gene", ...marks[run].filter((label) => labels.includes(label))];
      const rule = Object.assign({}, ...own.map((label) => style[`node.${label}`]));
      const circle = node.querySelector(".b-outline");
      set(circle, "fill", rule.color);
      set(circle, "stroke", rule["border-color"]);
      set(circle, "stroke-width", rule["border-width"]);
    }
  };

  // The editor of a frame holds only the lines that can be seen.
  const comments = new WeakMap();
  const colourComment = (frame) => {
    const command = frame.querySelector("[data-testid=frameCommand]");
    const isScrolled = command?.querySelector(".lines-content")?.offsetTop < 0;
    if (!isScrolled) comments.set(frame, COLOURS.exec(command?.textContent));
    return comments.get(frame);
  };

  const adjustPictures = () => {
    for (const frame of document.querySelectorAll("[data-testid=frame]")) {
      const comment = colourComment(frame);
      if (!comment) continue;
      if (comment[1]) colourByRun(frame, comment[1]);
      const table = frame.querySelector("table");
      table?.classList.toggle("genetrellis-picture", table.querySelector("th:last-child")?.textContent === "path");
    }
  };

  const changes = { subtree: true, childList: true, attributeFilter: ["fill", "stroke", "stroke-width"] };
  new MutationObserver(adjustPictures).observe(document, changes);
  // Browser saves a colour that the user picks only a moment later.
  setInterval(adjustPictures, 1000);

  // A double-click adds a node's oldest neighbours, up to a limit, and runs are the youngest nodes of all.
  const post = Worker.prototype.postMessage;
  Worker.prototype.postMessage = function (message, ...rest) {
    const runsFirst = (query) => query.replace(/(allNeighboursCount\nORDER BY) id\(o\)/, "$1 NOT o:Run, o:Gene, id(o)");
    const isQuery = typeof message?.input === "string";
    post.call(this, isQuery ? { ...message, input: runsFirst(message.input) } : message, ...rest);
  };
}
