const SVG = "http://www.w3.org/2000/svg";
const SHAPES = [
  ["circle", { r: 8 }],
  ["path", { d: "M-7-7H7V7H-7Z" }],
  ["path", { d: "M0-9L9 0L0 9L-9 0Z" }],
  ["path", { d: "M0-9L9 7H-9Z" }],
];
const OUTLINE = { stroke: "#1d2733", "stroke-width": 0.6 };

function svgElement(parent, tag, attributes = {}, text = "") {
  const element = parent.appendChild(document.createElementNS(SVG, tag));
  for (const [name, value] of Object.entries(attributes)) element.setAttribute(name, value);
  element.textContent = visible(text);
  return element;
}

function drawMark(parent, shape, fill) {
  const [tag, geometry] = SHAPES[shape % SHAPES.length];
  svgElement(parent, tag, { ...geometry, fill, ...OUTLINE });
}

const lineStyle = (dashes) => ({ stroke: dashes === "none" ? "#5d6b7a" : "#9aa6b2", "stroke-dasharray": dashes });

function drawLegend(svg, { groups, lines, scale }, width) {
  let [x, y] = [0, 14];

  function addKey(name, drawSign) {
    const key = svgElement(svg, "g");
    drawSign(key);
    const sign = key.getBBox();
    svgElement(key, "text", { x: sign.x + sign.width + 5, y: 4 }, name);
    const box = key.getBBox();
    if (x && x + box.width > width) [x, y] = [0, y + 22];
    key.setAttribute("transform", `translate(${x - box.x + 1} ${y})`);
    x += box.width + 16;
  }

  for (const { name, shape, colour } of groups) addKey(name, (key) => drawMark(key, shape, colour));
  for (const { name, dashes } of lines) addKey(name, (key) => svgElement(key, "path", { d: "M0 0H26", "stroke-width": 1.6, ...lineStyle(dashes) }));
  if (scale) {
    addKey(scale.name, (key) => {
      const id = `scale${scale.colours.length}`;
      const gradient = svgElement(key, "linearGradient", { id });
      scale.colours.forEach((colour, at) => svgElement(gradient, "stop", { offset: at / (scale.colours.length - 1), "stop-color": colour }));
      svgElement(key, "text", { x: -4, y: 4, "text-anchor": "end" }, scale.low);
      svgElement(key, "rect", { y: -6, width: 80, height: 12, fill: `url(#${id})`, ...OUTLINE });
      svgElement(key, "text", { x: 84, y: 4 }, `${scale.high},`);
    });
  }
  setFrame(svg, { x: 0, y: 0, width, height: y + 14 });
}

function setFrame(svg, { x, y, width, height }) {
  for (const [name, value] of Object.entries({ width, height, viewBox: `${x} ${y} ${width} ${height}` })) svg.setAttribute(name, value);
}

function drawNode(parent, node, group) {
  const shape = svgElement(parent, "g", { class: "node", tabindex: 0 });
  drawMark(shape, group.shape, node.colour ?? group.colour);
  const holder = node.isGene ? svgElement(shape, "a", { href: geneAddress(node.name) }) : shape;
  node.label.forEach((line, at) => {
    const place = { y: 1 - 12 * (node.label.length - at), "text-anchor": "middle" };
    svgElement(holder, "text", { ...place, stroke: "#fff", "stroke-width": 3, "stroke-linejoin": "round", "paint-order": "stroke" }, line);
  });
  return shape;
}

// The whole picture under its legend, wherever the reader has moved it and whatever is selected.
function savedPicture(legend, picture) {
  const [keys, box, margin] = [legend.getBBox(), picture.getBBox(), 12];
  const file = document.createElementNS(SVG, "svg");
  const size = { width: Math.max(keys.width, box.width) + 2 * margin, height: keys.height + box.height + 3 * margin };
  setFrame(file, { x: 0, y: 0, ...size });
  svgElement(file, "rect", { ...size, fill: "#fff" });
  for (const [part, { x, y }, top, letters] of [[legend, keys, margin, 12], [picture, box, keys.height + 2 * margin, 11]]) {
    const style = { transform: `translate(${margin - x} ${top - y})`, "font-family": "sans-serif", "font-size": letters };
    svgElement(file, "g", style).append(...part.cloneNode(true).children);
  }
  for (const element of file.querySelectorAll("[opacity]")) element.removeAttribute("opacity");
  for (const link of file.querySelectorAll("a")) link.replaceWith(...link.children);
  return new XMLSerializer().serializeToString(file);
}

function explore(figure) {
  const data = dataOf(figure);
  const { groups, nodes } = data;
  const [legend, svg, status] = [".legend", ".drawing", "output"].map((selector) => figure.querySelector(selector));
  const picture = svgElement(svg, "g");
  const edges = data.lines.flatMap(({ dashes, edges }) =>
    edges.map(([first, second, weight]) => ({
      ends: [nodes[first], nodes[second]],
      line: svgElement(picture, "line", { ...lineStyle(dashes), "stroke-opacity": 0.7, "stroke-width": 0.7 + 2 * weight }),
    })),
  );
  let [held, moved] = [null, false];
  for (const node of nodes) {
    node.near = new Set(edges.filter(({ ends }) => ends.includes(node)).flatMap(({ ends }) => ends));
    node.shape = drawNode(picture, node, groups[node.group]);
    node.shape.addEventListener("pointerdown", () => (held = node));
    node.shape.addEventListener("focus", () => held || select([node]));
  }
  for (const node of nodes) node.box = node.shape.getBBox();

  // Laid out for the width at hand, so that a phone shows the names at full size.
  const width = Math.max(300, Math.min(900, figure.clientWidth - 2));
  const labelled = nodes.reduce((area, { box }) => area + box.width * box.height, 0);
  const height = Math.max(Math.min(700, 160 + 50 * Math.sqrt(nodes.length)), (3.5 * labelled) / width);
  const view = { x: 0, y: 0, width, height };

  function draw() {
    svg.setAttribute("viewBox", `${view.x} ${view.y} ${view.width} ${view.height}`);
    for (const { shape, x, y } of nodes) shape.setAttribute("transform", `translate(${x} ${y})`);
    for (const { line, ends: [first, second] } of edges) {
      for (const [name, value] of Object.entries({ x1: first.x, y1: first.y, x2: second.x, y2: second.y })) {
        line.setAttribute(name, value);
      }
    }
  }

  function select(chosen) {
    const shown = new Set(chosen ? chosen.flatMap((node) => [node, ...node.near]) : nodes);
    for (const node of nodes) node.shape.setAttribute("opacity", shown.has(node) ? 1 : 0.15);
    for (const { line, ends } of edges) {
      line.setAttribute("opacity", !chosen || ends.some((end) => chosen.includes(end)) ? 1 : 0.1);
    }
    const [only] = chosen?.length === 1 ? chosen : [];
    const near = only && [...only.near].filter((node) => node !== only).map((node) => node.name);
    status.textContent = only
      ? visible(`${only.name} (${only.note || groups[only.group].name}) is joined to ${near.join(", ") || "nothing here"}.`)
      : "Click a node to see its neighbours, or a gene's name for its page. Drag to move, and hold Ctrl while scrolling to zoom.";
  }

  const pointOf = (event) => new DOMPoint(event.clientX, event.clientY).matrixTransform(svg.getScreenCTM().inverse());
  svg.addEventListener("dragstart", (event) => event.preventDefault());
  svg.addEventListener("click", (event) => moved && event.preventDefault());
  svg.addEventListener("pointerdown", () => ([held, moved] = [held ?? view, false]));
  svg.addEventListener("pointermove", (event) => {
    if (!held || !(event.movementX || event.movementY)) return;
    const scale = (held === view ? -1 : 1) / svg.getScreenCTM().a;
    held.x += scale * event.movementX;
    held.y += scale * event.movementY;
    moved = true;
    draw();
  });
  svg.addEventListener("pointercancel", () => (held = null));
  window.addEventListener("pointerup", () => {
    if (held && !moved) select(held === view ? null : [held]);
    held = null;
  });
  svg.addEventListener("wheel", (event) => {
    if (!event.ctrlKey) return;
    event.preventDefault();
    const [{ x, y }, factor] = [pointOf(event), event.deltaY > 0 ? 1.15 : 1 / 1.15];
    [view.x, view.y] = [x + (view.x - x) * factor, y + (view.y - y) * factor];
    [view.width, view.height] = [view.width * factor, view.height * factor];
    draw();
  });
  figure.querySelector("input").addEventListener("input", ({ target: { value } }) => {
    select(value ? nodes.filter((node) => node.name.toLowerCase().includes(value.toLowerCase())) : null);
  });
  figure.querySelector("a[download]").addEventListener("click", ({ target }) => {
    target.href = `data:image/svg+xml,${encodeURIComponent(savedPicture(legend, picture))}`;
  });
  drawLegend(legend, data, width);
  layOut(nodes, edges, width, height);
  select(null);
  draw();
  const filled = picture.getBBox();
  setFrame(svg, Object.assign(view, { y: filled.y - 12, height: filled.height + 24 }));
}

document.querySelectorAll("figure.network").forEach(explore);
