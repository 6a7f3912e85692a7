// The learning curve.

function showCurve(points) {
  if (!points.length) return byId("curve").replaceChildren(note("The model has no learning curve yet."));
  const [width, height, left, top] = [Math.max(byId("curve").clientWidth, 300), 180, 44, 10];
  const last = points.at(-1)[0];
  const across = (lessons) => left + ((width - left - 30) * lessons) / last;
  const down = (share) => top + (height - top - 26) * (1 - share / 100);
  const step = 10 ** Math.floor(Math.log10(Math.max(last / 1.5, 1)));
  const ticks = Array.from({ length: Math.floor(last / step) + 1 }, (_, at) => at * step)
    .filter((_, at, all) => width / all.length > 60 || at % 3 === 0);
  byId("curve").replaceChildren(svg("svg",
    { viewBox: `0 0 ${width} ${height}`, role: "img", "aria-label": `${points.at(-1)[1]}% after ${last} lessons` },
    [0, 50, 100].flatMap((share) => [
      svg("line", { class: "rule", x1: left, x2: across(last), y1: down(share), y2: down(share) }),
      svg("text", { x: 20, y: down(share) + 4 }, `${share}%`),
    ]),
    ticks.map((lessons) => svg("text", { x: across(lessons), y: height - 6 }, `${lessons}`)),
    svg("polyline", { class: "trace", points: points.map(([n, share]) => [across(n), down(share)]).join(" ") }),
    points.map(([lessons, share]) => svg("circle", { class: "dot", cx: across(lessons), cy: down(share), r: 2.5 },
      svg("title", {}, `${share}% at lesson ${lessons}`)))));
}
