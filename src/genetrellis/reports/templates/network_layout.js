// Nodes repel each other, edges pull, and a pull to the centre keeps loose parts in view. No step is random.
function layOut(nodes, edges, width, height) {
  const tallness = (height / width) ** 1.3;
  nodes.forEach((node, at) => {
    node.x = 30 * Math.sqrt(at + 1) * Math.cos(2.4 * at);
    node.y = 30 * Math.sqrt(at + 1) * Math.sin(2.4 * at);
  });
  for (let step = 40; step > 0.3; step *= 0.985) {
    for (const node of nodes) {
      [node.dx, node.dy] = [-0.17 * Math.sqrt(tallness) * node.x, (-0.17 / Math.sqrt(tallness)) * node.y];
      for (const other of nodes) {
        const [x, y] = [node.x - other.x, node.y - other.y];
        const push = 1200 / (x * x + y * y + 1);
        node.dx += x * push;
        node.dy += y * push;
      }
    }
    for (const { ends: [first, second] } of edges) {
      const pull = 0.9 / Math.min(first.near.size, second.near.size);
      const [x, y] = [pull * (second.x - first.x), pull * (second.y - first.y)];
      [first.dx, first.dy, second.dx, second.dy] = [first.dx + x, first.dy + y, second.dx - x, second.dy - y];
    }
    for (const node of nodes) {
      const share = Math.min(0.3, step / Math.hypot(node.dx, node.dy));
      node.x += share * node.dx;
      node.y += share * node.dy;
    }
  }
  for (const [axis, size] of [["x", width], ["y", height]]) {
    const low = Math.min(...nodes.map((node) => node[axis]));
    const span = Math.max(...nodes.map((node) => node[axis])) - low || 1;
    for (const node of nodes) node[axis] = size * (0.08 + (0.84 * (node[axis] - low)) / span);
  }
  // The picture keeps its width, and grows in height if the labels need it.
  for (let round = 0, isCrowded = true; isCrowded && round < 300; round++) {
    isCrowded = false;
    for (const node of nodes) node.x = Math.min(Math.max(node.x, node.box.width / 2 + 6), width - node.box.width / 2 - 6);
    for (const [at, node] of nodes.entries()) {
      for (const other of nodes.slice(at + 1)) isCrowded = part(node, other, round > 30) || isCrowded;
    }
  }
}

// Moves two nodes whose labels would cover each other apart, along the shorter way, and says whether it did.
function part(node, other, onlyUpright) {
  const apart = { x: node.x - other.x, y: node.y - node.box.height / 2 - (other.y - other.box.height / 2) };
  const lacking = {
    x: (node.box.width + other.box.width) / 2 + 4 - Math.abs(apart.x),
    y: (node.box.height + other.box.height) / 2 + 1 - Math.abs(apart.y),
  };
  if (lacking.x <= 0 || lacking.y <= 0) return false;
  const axis = lacking.x < lacking.y && !onlyUpright ? "x" : "y";
  const shift = (lacking[axis] / 2 + 0.5) * (apart[axis] < 0 ? -1 : 1);
  node[axis] += shift;
  other[axis] -= shift;
  return true;
}

