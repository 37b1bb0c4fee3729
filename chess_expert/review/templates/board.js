// Drawing a position, with arrows, into an SVG element of 8 by 8 squares.
const SQUARE = 45;
const KINDS = { p: "pawn", n: "knight", b: "bishop", r: "rook", q: "queen", k: "king" };
const WOOD = ["#f0d9b5", "#b58863"];

function shape(name, attributes, text = "") {
  const node = document.createElementNS("http://www.w3.org/2000/svg", name);
  for (const [key, value] of Object.entries(attributes)) node.setAttribute(key, value);
  node.textContent = text;
  return node;
}

function drawBoard(svg, fen, { flipped, move, tone, arrows }) {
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
  fen.split("/").forEach((row, index) => {
    [...row.replace(/\d/g, count => " ".repeat(count))].forEach((letter, file) => {
      if (letter === " ") return;
      const side = letter === letter.toUpperCase() ? "white" : "black";
      const href = `#${side}-${KINDS[letter.toLowerCase()]}`;
      parts.push(shape("use", { href, ...corner(file, 7 - index) }));
    });
  });
  for (const [kind, name] of arrows) {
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
