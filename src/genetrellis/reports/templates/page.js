const dataOf = (element) => JSON.parse(element.querySelector("script").textContent);
const geneAddress = (symbol) => `${document.body.dataset.genes}#${encodeURIComponent(symbol)}`;

// As the figures write them: a control character would be invisible here, and would break a saved SVG file.
const visible = (text) =>
  text.replace(/[\x00-\x08\x0b-\x1f\x7f-\x9f\ufffe\uffff]/g, (letter) => `\\x${letter.charCodeAt().toString(16).padStart(2, "0")}`);

function htmlElement(tag, text, properties = {}) {
  return Object.assign(document.createElement(tag), { textContent: visible(text) }, properties);
}

