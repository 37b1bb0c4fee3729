// The advice's position with its arrows, and each section's line to play through.
const advice = JSON.parse(byId("advice").textContent);
advice.lines.forEach((line, index) => line && byId(`line-${index}`).append(lineOf(line)));
flipped = advice.flipped;

function render() {
  showPosition(advice.position, { arrows: advice.arrows });
  byId("back").disabled = !aside;
  byId("next").disabled = !advice.lines[0];
}

listen({
  back: [() => stepAside(-1), "ArrowLeft"],
  next: [() => (aside ? stepAside(1) : advice.lines[0] && enter(advice.lines[0], 0)), "ArrowRight"],
});
render();
