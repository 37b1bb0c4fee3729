// Stepping through the games. All that comes from a file enters the page as text.
const GLYPHS = { inaccuracy: "?!", mistake: "?", blunder: "??" };
const PLURALS = { inaccuracy: "inaccuracies", mistake: "mistakes", blunder: "blunders" };
const TURNING_POINTS = 6;
const EDGE = 8; // of the graph, 600 wide, so that a dot at either end is whole
const byId = id => document.getElementById(id);
const games = [...document.querySelectorAll("script.game")].map(node => JSON.parse(node.textContent));
const own = JSON.parse(byId("summary")?.dataset.names ?? "[]"); // the names of --player
let game, ply = 0, flipped = false;
let aside = null; // { line, index } while a line off the game is on the board

function element(name, classes, ...children) {
  const node = document.createElement(name);
  node.className = classes;
  node.append(...children.filter(Boolean));
  return node;
}

const tag = (each, name) => (/^[?.\s-]*$/.test(each.tags[name] ?? "") ? "" : each.tags[name]);
const player = (each, side) => tag(each, side) || side;
const cited = step => `${step.number}${step.white ? "." : "…"}${step.san}`;
const spoken = idea => idea.replaceAll("_", " ");
const forWhite = step => (step.white ? step.chance : 100 - step.chance);
const resultOf = each => (each.tags?.Result ?? "").replace("*", "").replaceAll("1/2", "½");
const titleOf = each =>
  each.error ? "Unreadable game" : `${player(each, "White")} – ${player(each, "Black")}`;

function scoreText(score, white) {
  if ("mate" in score) return `${score.mate > 0 === white ? "White" : "Black"} mates`;
  const pawns = (white ? score.cp : -score.cp) / 100;
  return (pawns < 0 ? "−" : "+") + Math.abs(pawns).toFixed(2);
}

function moveButton(step, first, action) {
  const text = (step.white || first ? cited(step) : step.san) + (GLYPHS[step.mark] ?? "");
  const button = element("button", `move ${step.mark ?? ""}`, text);
  button.classList.toggle("cautioned", Boolean(step.cautions?.length));
  button.onclick = action;
  return button;
}

function lineOf(line) {
  return element("span", "line", ...line.map((step, index) => {
    const button = moveButton(step, !index, () => show(ply, { line, index }));
    if (aside?.line === line && aside.index === index) button.setAttribute("aria-current", "step");
    return button;
  }));
}

function findingOf(lead, tone, finding) {
  const idea = finding.idea && element("span", "idea", spoken(finding.idea));
  if (idea && finding.source) idea.title = finding.source;
  const heading = element("b", `toned ${tone}`, `${lead} ${finding.line[0].san}.`);
  return element("p", "finding", heading, idea, element("br", ""), finding.before, lineOf(finding.line), finding.after);
}

function overview() {
  const worst = game.steps.filter(step => step.mark).sort((a, b) => b.lost - a.lost).slice(0, TURNING_POINTS);
  const rows = game.steps.flatMap((step, index) => {
    if (!worst.includes(step)) return [];
    const [verb, found] = step.allowed ? ["allows", step.allowed] : [step.missed ? "misses" : "instead of", step.better];
    return [element("p", "turn", moveButton(step, true, () => go(index)), ` ${verb} ${found.line[0].san}`,
      found.idea && element("span", "idea", spoken(found.idea)), element("span", "faint", `−${Math.round(step.lost)}%`))];
  });
  const help = "A green arrow is the better move, and a red one the reply that a move allowed. "
    + "Click any move of a line to see it on the board.";
  return [element("h2", "", rows.length ? "Turning points" : "No move is marked"), ...rows, element("p", "faint", help)];
}

function verdictOn(step) {
  if (step.book) return "A known opening move.";
  if (step.is_best) return "The best move that the search found.";
  return step.lost < 2 ? `About as good as ${step.best.san}.` : `Playable. The search prefers ${step.best.san}.`;
}

function explain(step) {
  const parts = [];
  if (game.error) parts.push(element("h2", "", "This game could not be read"), element("p", "", game.error));
  else if (!ply) parts.push(...overview());
  else {
    const before = step.better ? `${scoreText(step.best.score, step.white)} → ` : "";
    const score = step.san.endsWith("#") ? "checkmate" : step.score && scoreText(step.score, step.white);
    const facts = [score && before + score, step.clock && `clock ${step.clock}`].filter(Boolean);
    parts.push(element("h2", "", cited(step) + (GLYPHS[step.mark] ?? ""),
      step.mark && element("span", "badge", step.mark), element("span", "faint", facts.join(" · "))));
    if (step.mark) {
      const [was, is] = [step.chance + step.lost, step.chance].map(Math.round);
      parts.push(element("div", "faint", `${step.white ? "White" : "Black"}'s winning chance falls from ${was}% to ${is}%.`));
    }
    if (step.allowed) parts.push(findingOf("It allows", "blunder", step.allowed));
    if (step.better) parts.push(findingOf(step.missed ? "It misses" : "Better was", "better", step.better));
    else if (step.score) parts.push(element("p", "", verdictOn(step)));
    for (const caution of step.cautions ?? []) {
      parts.push(element("p", "", element("b", "toned mistake", "Caution. "), caution.text));
    }
  }
  if (step.comment) parts.push(element("blockquote", "", step.comment));
  for (const line of step.variations ?? []) parts.push(element("blockquote", "", lineOf(line)));
  byId("explanation").className = `card ${step.mark ?? ""}`;
  byId("explanation").replaceChildren(...parts);
  if (!aside) byId("explanation").scrollTop = 0;
}

function chances() {
  let last = game.steps.find(step => step.score);
  return game.steps.map(step => ((last = step.score ? step : last) ? forWhite(last) : 50));
}

function drawGraph() {
  const points = chances().map((chance, index, all) => [EDGE + ((600 - 2 * EDGE) * index) / (all.length - 1 || 1), 94 - 0.88 * chance]);
  const x = points[ply][0];
  byId("graph").replaceChildren(
    shape("polygon", { points: `0,100 0,${points[0][1]} ${points.join(" ")} 600,${points.at(-1)[1]} 600,100`, fill: "#f4f4f0" }),
    shape("path", { d: "M0 50H600", stroke: "#9098a3", "stroke-dasharray": "3 3" }),
    shape("path", { d: `M${x} 0V100`, stroke: "#5aa0e6", "stroke-width": 2 }),
    ...game.steps.flatMap((step, index) => step.mark
      ? [shape("circle", { cx: points[index][0], cy: points[index][1], r: 4.5, stroke: "#fff", style: `fill: var(--${step.mark})` })]
      : []),
  );
}

function drawPlayer(id, side) {
  const counts = Object.keys(GLYPHS).map(mark => {
    const count = game.steps.filter(step => step.mark === mark && step.white === (side === "White")).length;
    return count && element("span", `toned ${mark}`, `${count} ${count > 1 ? PLURALS[mark] : mark}`);
  });
  const rating = tag(game, `${side}Elo`);
  byId(id).replaceChildren(
    element("b", "", element("bdi", "", player(game, side)), rating && element("span", "faint", ` ${rating}`)),
    ...counts.filter(Boolean));
}

function show(wanted, line = null) {
  ply = Math.max(0, Math.min(wanted, game.steps.length - 1));
  aside = line;
  const step = game.steps[ply], seen = aside ? aside.line[aside.index] : step;
  const arrows = (aside
    ? [["next", aside.line[aside.index + 1]?.move]]
    : [["better", step.better?.line[0].move], ["threat", step.allowed?.line[0].move]]).filter(pair => pair[1]);
  drawBoard(byId("board"), seen.fen, { flipped, move: seen.move, tone: seen.mark, arrows });
  byId("board").classList.toggle("aside", Boolean(aside));
  byId("bar").className = flipped ? "flipped" : "";
  byId("bar").firstChild.style.height = `${chances()[ply]}%`;
  drawPlayer("top", flipped ? "White" : "Black");
  drawPlayer("bottom", flipped ? "Black" : "White");
  drawGraph();
  explain(step);
  const list = byId("moves"), current = list.children[ply - 1];
  list.querySelector("[aria-current]")?.removeAttribute("aria-current");
  current?.setAttribute("aria-current", "step");
  list.scrollTop = current ? current.offsetTop - list.clientHeight / 2 : 0;
  byId("desk").classList.toggle("unreadable", Boolean(game.error));
  byId("mistake").disabled = !game.steps.some(each => each.better);
}

function choose(index, at = 0) {
  game = { tags: {}, steps: [{ fen: "8/8/8/8/8/8/8/8" }], ...games[index] };
  byId("games").selectedIndex = index;
  flipped = own.includes(game.tags.Black) && !own.includes(game.tags.White);
  const result = resultOf(game);
  byId("title").replaceChildren(element("bdi", "", titleOf(game)), result && element("span", "idea", result));
  const date = tag(game, "Date").replace(/\.\?\?/g, "");
  const opening = game.opening && `${game.opening.name} ${game.opening.eco}`;
  document.title = `${titleOf(game)}, reviewed`;
  byId("about").textContent = [tag(game, "Event"), tag(game, "Site"), date, opening].filter(Boolean).join(" · ");
  byId("moves").replaceChildren(...game.steps.slice(1).map((step, n) => moveButton(step, !n, () => go(n + 1))));
  show(at);
}

// The address names the place, as #GAME.PLY, so that it can be sent or reloaded.
function go(wanted) {
  show(wanted);
  try {
    history.replaceState(null, "", `#${byId("games").selectedIndex + 1}.${ply}`);
  } catch {} // some viewers of mail attachments forbid it
}

function advance(by) {
  if (!aside) return go(ply + by);
  const index = Math.min(aside.index + by, aside.line.length - 1);
  show(ply, index < 0 ? null : { line: aside.line, index });
}

function nextMistake() {
  const plies = game.steps.flatMap((each, index) => (each.better ? [index] : []));
  go(plies.find(each => each > ply) ?? plies[0] ?? ply);
}

const ACTIONS = {
  first: [() => go(0), "Home"],
  back: [() => advance(-1), "ArrowLeft"],
  next: [() => advance(1), "ArrowRight"],
  last: [() => go(Infinity), "End"],
  mistake: [nextMistake, "n"],
  flip: [() => { flipped = !flipped; show(ply, aside); }, "f"],
};
for (const [id, [action]] of Object.entries(ACTIONS)) byId(id).onclick = action;
addEventListener("keydown", event => {
  if (event.altKey || event.ctrlKey || event.metaKey || event.target === byId("games")) return;
  const key = event.key.length === 1 ? event.key.toLowerCase() : event.key;
  const found = Object.values(ACTIONS).find(pair => pair[1] === key);
  if (key === "Escape") show(ply);
  if (found) {
    event.preventDefault();
    found[0]();
  }
});
byId("graph").onclick = event => {
  const box = byId("graph").getBoundingClientRect();
  const x = (600 * (event.clientX - box.left)) / box.width;
  go(Math.round(((x - EDGE) / (600 - 2 * EDGE)) * (game.steps.length - 1)));
};
for (const each of games) {
  byId("games").add(new Option(`${each.number}. ${titleOf(each)} ${resultOf(each)}`.trim()));
}
byId("games").hidden = games.length < 2;
byId("games").onchange = event => {
  choose(event.target.selectedIndex);
  go(0);
  event.target.blur();
};
onhashchange = () => {
  const [asked, at] = location.hash.slice(1).split(".").map(text => parseInt(text));
  choose(games[asked - 1] ? asked - 1 : 0, at || 0);
};
onhashchange();
