// The board that advice and reviews share, and the lines that can be played through on it.
// All that comes from a file enters the page as text.
const SQUARE = 45;
const KINDS = { p: "pawn", n: "knight", b: "bishop", r: "rook", q: "queen", k: "king" };
const WOOD = ["#f0d9b5", "#b58863"];
const byId = id => document.getElementById(id);
const cited = step => `${step.number}${step.white ? "." : "…"}${step.san}`;
let flipped = false;
let aside = null; // { line, index } while a line is on the board

function element(name, classes, ...children) {
  const node = document.createElement(name);
  node.className = classes;
  node.append(...children.filter(Boolean));
  return node;
}

function shape(name, attributes, text = "") {
  const node = document.createElementNS("http://www.w3.org/2000/svg", name);
  for (const [key, value] of Object.entries(attributes)) node.setAttribute(key, value);
  node.textContent = text;
  return node;
}

// The letters of a position's squares, from a8 to h1, with a space for an empty one.
const squaresOf = fen => [...fen.replaceAll("/", "").replace(/\d/g, count => " ".repeat(count))];

// An arrow for a move of the position `before` starts on a faded piece, if that has moved since.
function drawBoard(svg, { fen, move, check }, { tone, arrows, before = fen }) {
  const corner = (file, rank) => ({
    x: (flipped ? 7 - file : file) * SQUARE,
    y: (flipped ? rank : 7 - rank) * SQUARE,
  });
  const named = name => corner(name.charCodeAt(0) - 97, name[1] - 1);
  const size = { width: SQUARE, height: SQUARE };
  const parts = [];
  for (let square = 0; square < 64; square++) {
    const file = square % 8, rank = square >> 3, { x, y } = corner(file, rank);
    const dark = (file + rank + 1) % 2, fill = WOOD[1 - dark];
    parts.push(shape("rect", { x, y, ...size, fill: WOOD[dark], "shape-rendering": "crispEdges" }));
    if (x === 0) parts.push(shape("text", { x: 2, y: y + 8, fill }, rank + 1));
    if (y === 7 * SQUARE) parts.push(shape("text", { x: x + 38.5, y: y + 43, fill }, "abcdefgh"[file]));
  }
  for (const name of move ? [move.slice(0, 2), move.slice(2, 4)] : []) {
    const style = `fill: ${tone ? `var(--${tone})` : "#c8d232"}`;
    parts.push(shape("rect", { ...named(name), ...size, style, opacity: 0.45 }));
  }
  if (check) parts.push(shape("rect", { ...named(check), ...size, rx: SQUARE / 2, fill: "#e0281e", opacity: 0.55 }));
  const drawPiece = (letter, index, attributes = {}) => {
    if (letter === " ") return;
    const href = `#${letter === letter.toUpperCase() ? "white" : "black"}-${KINDS[letter.toLowerCase()]}`;
    parts.push(shape("use", { href, ...corner(index % 8, 7 - (index >> 3)), ...attributes }));
  };
  squaresOf(fen).forEach((letter, index) => drawPiece(letter, index));
  for (const [kind, name] of arrows) {
    const origin = (8 - name[1]) * 8 + name.charCodeAt(0) - 97;
    if (squaresOf(fen)[origin] === " ") drawPiece(squaresOf(before)[origin], origin, { class: "moved", opacity: 0.45 });
    const from = named(name.slice(0, 2)), to = named(name.slice(2, 4));
    const tip = Math.hypot(to.x - from.x, to.y - from.y) - 3, neck = tip - 17;
    const degrees = (Math.atan2(to.y - from.y, to.x - from.x) * 180) / Math.PI;
    parts.push(shape("path", {
      class: `arrow ${kind}`,
      d: `M9 -4H${neck}V-11L${tip} 0L${neck} 11V4H9Z`,
      transform: `translate(${from.x + SQUARE / 2} ${from.y + SQUARE / 2}) rotate(${degrees})`,
      "data-move": name,
    }));
  }
  svg.replaceChildren(...parts);
  svg.setAttribute("aria-label", `Position ${fen}`);
}

// Draw the page's own position, or else the one that has been reached in a line.
function showPosition(position, marks) {
  const next = aside?.line.steps[aside.index + 1]?.move;
  if (aside) drawBoard(byId("board"), aside.line.steps[aside.index], { arrows: next ? [["next", next]] : [] });
  else drawBoard(byId("board"), position, marks);
  byId("desk").classList.toggle("aside", Boolean(aside));
  document.querySelector(".line [aria-current]")?.removeAttribute("aria-current");
  aside?.line.buttons[aside.index].setAttribute("aria-current", "step");
}

function moveButton(step, isNumbered, action) {
  const button = element("button", "move", (step.white || isNumbered ? cited(step) : step.san) + (step.glyph ?? ""));
  button.onclick = action;
  return button;
}

// A line's moves as buttons, among the comments that they have.
function lineOf(line) {
  const remark = text => text && element("bdi", "remark", text);
  line.buttons = line.steps.map((step, index) => moveButton(step, !index || line.steps[index - 1].comment, () => {
    enter(line, index);
    byId("board").scrollIntoView({ block: "nearest" });
  }));
  return element("span", "line", remark(line.comment), ...line.steps.flatMap((step, index) => [line.buttons[index], remark(step.comment)]));
}

function enter(line, index) {
  aside = line && index >= 0 ? { line, index: Math.min(index, line.steps.length - 1) } : null;
  render();
}

const stepAside = by => aside && enter(aside.line, aside.index + by);

// Bind each action to its key, and to the button that has its name.
function listen(own) {
  const actions = {
    flip: [() => { flipped = !flipped; render(); }, "f"],
    leave: [() => enter(null), "Escape"],
    ...own,
  };
  for (const [id, [action]] of Object.entries(actions)) byId(id).onclick = action;
  addEventListener("keydown", event => {
    if (event.altKey || event.ctrlKey || event.metaKey || event.target.tagName === "SELECT") return;
    const key = event.key.length === 1 ? event.key.toLowerCase() : event.key;
    const found = Object.values(actions).find(pair => pair[1] === key);
    if (found) {
      event.preventDefault();
      found[0]();
    }
  });
}
