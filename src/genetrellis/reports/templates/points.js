const POINTING_REACH = 12;

// The points' places are in thousandths of the picture.
function namePoints(figure) {
  const { name: names, x, y } = dataOf(figure);
  const image = figure.querySelector("img");
  const tip = figure.appendChild(htmlElement("span", "", { className: "tip", role: "tooltip", hidden: true }));

  function point(event) {
    const { left, top, width, height } = image.getBoundingClientRect();
    const place = (at) => [left + (x[at] * width) / 1000, top + (y[at] * height) / 1000];
    let [nearest, least] = [-1, POINTING_REACH];
    for (const at of names.keys()) {
      const [across, down] = place(at);
      const distance = Math.hypot(across - event.clientX, down - event.clientY);
      if (distance < least) [nearest, least] = [at, distance];
    }
    tip.hidden = nearest < 0;
    if (tip.hidden) return;
    tip.textContent = visible(String(names[nearest]));
    [tip.style.left, tip.style.top] = place(nearest).map((pixels) => `${pixels}px`);
  }

  for (const type of ["pointermove", "click"]) image.addEventListener(type, point);
  image.addEventListener("mouseleave", () => (tip.hidden = true));
  window.addEventListener("scroll", () => (tip.hidden = true));
}

document.querySelectorAll("figure.plot:has(script)").forEach(namePoints);

// A phone shows no scroll bar, so nothing else would say that a figure or table goes on.
function hintSideways(frame) {
  const hint = htmlElement("div", "Scroll sideways for the rest.", { className: "kicker sideways" });
  frame.after(hint);
  new ResizeObserver(() => (hint.hidden = frame.scrollWidth <= frame.clientWidth + 1)).observe(frame);
}

document.querySelectorAll(".frame, .scroll").forEach(hintSideways);

