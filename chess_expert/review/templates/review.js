// Stepping through the games.
const PLURALS = { inaccuracy: "inaccuracies", mistake: "mistakes", blunder: "blunders" };
const TURNING_POINTS = 6;
const AS_GOOD = 2; // points of winning chance lost, under which no fall is told
const EDGE = 8; // of the graph, 600 wide, so that a dot at either end is whole
const games = [...document.querySelectorAll("script.game")].map(node => JSON.parse(node.textContent));
const own = JSON.parse(byId("summary")?.dataset.names ?? "[]"); // the names of --player
let game, ply = 0;

const tag = (each, name) => (/^[?.\s-]*$/.test(each.tags[name] ?? "") ? "" : each.tags[name]);
const player = (each, side) => tag(each, side) || side;
const spoken = idea => idea.replaceAll("_", " ");
const toneOf = step => step.mark ?? (step.praise ? "good" : "");
const resultOf = each => (each.tags?.Result ?? "").replace("*", "").replaceAll("1/2", "½");
const titleOf = each =>
  each.error ? "Unreadable game" : `${player(each, "White")} – ${player(each, "Black")}`;

function scoreText(score, white) {
  if ("mate" in score) return `${score.mate > 0 === white ? "White" : "Black"} mates`;
  const pawns = (white ? score.cp : -score.cp) / 100;
  return (pawns < 0 ? "−" : "+") + Math.abs(pawns).toFixed(2);
}

function gameMove(index, isNumbered) {
  const step = game.steps[index], button = moveButton(step, isNumbered, () => {
    go(index);
    byId("board").scrollIntoView({ block: "nearest" });
  });
  button.className += ` ${toneOf(step)}`;
  button.classList.toggle("cautioned", Boolean(step.cautioned));
  return button;
}

function ideaOf(found) {
  const idea = found.idea && element("span", "idea", spoken(found.idea));
  if (idea && found.source) idea.title = found.source;
  return idea;
}

const findingOf = (lead, tone, line) => element("p", "finding", element("b", `toned ${tone}`, lead), ideaOf(line), " ", lineOf(line));

function overview() {
  const worst = game.steps.filter(step => step.mark && step.better).sort((a, b) => b.lost - a.lost).slice(0, TURNING_POINTS);
  const rows = game.steps.flatMap((step, index) => {
    if (!worst.includes(step)) return [];
    const [verb, found] = step.allowed ? ["allows", step.allowed] : ["instead of", step.better];
    return [element("p", "turn", gameMove(index, true), ` ${verb} ${found.steps[0].san}`,
      ideaOf(found), element("span", "faint", `−${Math.round(step.chance + step.lost) - Math.round(step.chance)}%`))];
  });
  const help = "A green arrow is the better move, and a red one the reply allowed.";
  const story = game.story ? [element("h2", "", "The story"), element("p", "story", game.story)] : [];
  return [...story, element("h2", "", rows.length ? "Turning points" : "No move is marked"), ...rows, element("p", "faint", help)];
}

function verdictOn(step) {
  if (step.book) return "A known opening move.";
  if (step.is_best) return "The best move that the search found.";
  return step.lost < AS_GOOD ? `About as good as ${step.best.san}.` : `Playable. The search prefers ${step.best.san}.`;
}

function judgementOf(step) {
  const before = step.better && !step.praise ? `${scoreText(step.best.score, step.white)} → ` : "";
  const score = step.san.endsWith("#") ? "checkmate" : step.score && scoreText(step.score, step.white);
  const facts = [score && before + score, step.clock && `clock ${step.clock}`].filter(Boolean);
  const [was, is] = [step.chance + step.lost, step.chance].map(Math.round);
  return [
    element("h2", "", element("span", "toned", cited(step) + (step.glyph ?? "")), element("span", "faint", facts.join(" · "))),
    step.lost >= AS_GOOD && element("div", "faint", `${step.white ? "White" : "Black"}'s winning chance falls from ${was}% to ${is}%.`),
    step.score && !step.better && !step.mark && element("p", "", verdictOn(step)),
    step.text && element("p", "", step.text),
    step.allowed && findingOf("The reply", "blunder", step.allowed),
    step.better && findingOf(step.praise ? "The line" : "Better", "good", step.better),
  ].filter(Boolean);
}

function variationOf(line) {
  const quote = element("blockquote", "", lineOf(line));
  quote.style.setProperty("--depth", line.depth);
  return quote;
}

function explain(step) {
  const unreadable = () => [element("h2", "", "This game could not be read"), element("p", "", game.error)];
  const parts = game.error ? unreadable() : ply ? judgementOf(step) : overview();
  if (step.comment) parts.push(element("blockquote", "", step.comment));
  byId("explanation").className = `card ${toneOf(step)}`;
  byId("explanation").replaceChildren(...parts, ...(step.variations ?? []).map(variationOf));
  byId("explanation").scrollTop = 0;
}

function drawGraph() {
  const points = game.chances.map((chance, index, all) => [EDGE + ((600 - 2 * EDGE) * index) / (all.length - 1 || 1), 94 - 0.88 * chance]);
  const x = points[ply][0];
  byId("graph").replaceChildren(
    shape("polygon", { points: `0,100 0,${points[0][1]} ${points.join(" ")} 600,${points.at(-1)[1]} 600,100`, fill: "#f4f4f0" }),
    shape("path", { d: "M0 50H600", stroke: "#9098a3", "stroke-dasharray": "3 3" }),
    shape("path", { d: `M${x} 0V100`, stroke: "#5aa0e6", "stroke-width": 2 }),
    ...game.steps.flatMap((step, index) => toneOf(step)
      ? [shape("circle", { cx: points[index][0], cy: points[index][1], r: 4.5, stroke: "#fff", style: `fill: var(--${toneOf(step)})` })]
      : []),
  );
}

function drawPlayer(id, side) {
  const counts = Object.keys(PLURALS).map(mark => {
    const count = game.steps.filter(step => step.mark === mark && step.white === (side === "White")).length;
    return count && element("span", `toned ${mark}`, `${count} ${count > 1 ? PLURALS[mark] : mark}`);
  });
  const rating = tag(game, `${side}Elo`);
  byId(id).replaceChildren(
    element("b", "", element("bdi", "", player(game, side)), rating && element("span", "faint", ` ${rating}`)),
    ...counts.filter(Boolean));
}

// In a line of the review the bar has that line's score. The player's own variations have none.
function render() {
  const step = game.steps[ply], chance = aside ? aside.line.chance : game.chances[ply];
  const arrows = [["better", step.praise ? null : step.better], ["threat", step.allowed]]
    .flatMap(([kind, line]) => (line ? [[kind, line.steps[0].move]] : []));
  showPosition(step, { tone: toneOf(step), arrows, before: game.steps[ply - 1]?.fen });
  byId("bar").className = `${flipped ? "flipped" : ""} ${chance === undefined ? "unknown" : ""}`;
  byId("bar").title = chance === undefined ? "This line was not scored" : `White's winning chance: ${Math.round(chance)}%`;
  byId("bar").firstChild.style.height = `${chance ?? 0}%`;
  drawPlayer("top", flipped ? "White" : "Black");
  drawPlayer("bottom", flipped ? "Black" : "White");
}

function show(wanted) {
  ply = Math.max(0, Math.min(wanted, game.steps.length - 1));
  explain(game.steps[ply]);
  enter(null);
  drawGraph();
  const list = byId("moves"), current = list.children[ply - 1];
  list.querySelector("[aria-current]")?.removeAttribute("aria-current");
  current?.setAttribute("aria-current", "step");
  list.scrollTop = current ? current.offsetTop - list.clientHeight / 2 : 0;
  byId("desk").classList.toggle("unreadable", Boolean(game.error));
  byId("mistake").disabled = !game.steps.some(each => each.better && !each.praise);
}

function choose(index, at = 0) {
  game = { tags: {}, chances: [50], steps: [{ fen: "8/8/8/8/8/8/8/8" }], ...games[index] };
  byId("games").selectedIndex = index;
  flipped = own.includes(game.tags.Black) && !own.includes(game.tags.White);
  const result = resultOf(game);
  byId("title").replaceChildren(element("bdi", "", titleOf(game)), result && element("span", "idea", result));
  const date = tag(game, "Date").replace(/\.\?\?/g, "");
  const opening = game.opening && `${game.opening.name} ${game.opening.eco}`;
  document.title = `${titleOf(game)}, reviewed`;
  byId("about").textContent = [tag(game, "Event"), tag(game, "Site"), date, opening].filter(Boolean).join(" · ");
  byId("moves").replaceChildren(...game.steps.slice(1).map((step, n) => gameMove(n + 1, !n)));
  show(at);
}

// The address names the place, as #GAME.PLY, so that it can be sent or reloaded.
function go(wanted) {
  show(wanted);
  try {
    history.replaceState(null, "", `#${byId("games").selectedIndex + 1}.${ply}`);
  } catch {} // some viewers of mail attachments forbid it
}

const advance = by => (aside ? stepAside(by) : go(ply + by));

function nextMistake() {
  const plies = game.steps.flatMap((each, index) => (each.better && !each.praise ? [index] : []));
  go(plies.find(each => each > ply) ?? plies[0] ?? ply);
}

listen({
  first: [() => go(0), "Home"],
  back: [() => advance(-1), "ArrowLeft"],
  next: [() => advance(1), "ArrowRight"],
  last: [() => go(Infinity), "End"],
  mistake: [nextMistake, "n"],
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
