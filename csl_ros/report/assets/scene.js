// The table as the robot faces it: forward is up, and higher things are drawn a little higher.

const [SCENE_WIDTH, SCENE_HEIGHT, SCENE_MARGIN] = [600, 400, 24];
const MOST_LABELLED = 30;

function showScene(scene, meaning, origin) {
  byId("scene-note").textContent = scene ? origin : "";
  if (!scene) return byId("scene").replaceChildren(note("There is no scene."));
  const names = new Map();
  for (const [entity, ids] of Object.entries(meaning?.referents ?? {})) {
    for (const id of ids) names.set(id, [...(names.get(id) ?? []), entity]);
  }
  const objects = scene.objects ?? [];
  const placed = objects.filter((each) => each.position);
  const chips = objects.filter((each) => !each.position).map((each) =>
    html("span", { class: names.has(each.id) ? "chip referent" : "chip", "data-id": each.id },
      [describe(each), ...(names.get(each.id) ?? [])].join(" = ")));
  const picture = placed.length ? [drawTable(scene, placed, names, meaning?.goal)] : [];
  byId("scene").replaceChildren(...picture, ...chips, objects.length ? "" : note("Nothing is in view."));
}

const labelsOf = (thing) => Object.values(thing.attributes ?? {});
const describe = (thing) => `${thing.id}: ${labelsOf(thing).join(" ")}${thing.held ? " (held)" : ""}`;

function caption({ id, attributes, held }) {
  const type = attributes?.type ?? "";
  const isShown = type in OUTLINES || id.includes(type);
  return [id.length > 20 ? `${id.slice(0, 8)}…` : id, !isShown && type, held && "(held)"].filter(Boolean).join(" ");
}

function projection(scene, placed, goal) {
  const heights = placed.map((each) => each.position[2]);
  const floor = Math.min(...heights);
  const flatten = ([x, y, z = floor]) => [-y + 0.25 * (z - floor), -x - 0.75 * (z - floor)];
  const corners = scene.workspace ? [scene.workspace.min, scene.workspace.max] : [];
  const points = [...placed.map((each) => each.position), ...corners, goal?.position]
    .filter(Boolean).map(flatten);
  const [across, down] = [0, 1].map((axis) => {
    const values = points.map((point) => point[axis]);
    const [low, high] = [Math.min(...values), Math.max(...values)];
    return { middle: (low + high) / 2, span: high - low || 1e-9 };
  });
  const scale = Math.min(
    (SCENE_WIDTH - 9 * SCENE_MARGIN) / across.span,
    (SCENE_HEIGHT - (scene.workspace ? 2 : 5) * SCENE_MARGIN) / down.span);
  const project = (point) => {
    const [x, y] = flatten(point);
    return [SCENE_WIDTH / 2 + (x - across.middle) * scale, SCENE_HEIGHT / 2 + (y - down.middle) * scale];
  };
  return { project, scale };
}

function drawTable(scene, placed, names, goal) {
  const { project, scale } = projection(scene, placed, goal);
  const picture = svg("svg", { viewBox: `0 0 ${SCENE_WIDTH} ${SCENE_HEIGHT}`, role: "img", "aria-label": "The scene" });
  if (scene.workspace) {
    const [[x, y], [right, bottom]] = [scene.workspace.max, scene.workspace.min].map(project);
    picture.append(svg("rect", { class: "table", x, y, width: right - x, height: bottom - y }));
  }
  const captions = [];
  for (const thing of [...placed].sort((one, other) => one.position[2] - other.position[2])) {
    const [x, y] = project(thing.position);
    const radius = Math.min(Math.max(thing.size ? (thing.size[1] * scale) / 2 : 14, 5), 24);
    const named = names.get(thing.id);
    picture.append(svg("g", { class: named ? "referent" : "", "data-id": thing.id },
      svg("title", {}, describe(thing)),
      outline(thing, x, y, radius),
      named && svg("circle", { class: "ring", cx: x, cy: y, r: radius * 1.42 + 2 })));
    if (named) captions.push(svg("text", { class: "name", x, y: y - radius * 1.42 - 7 }, named.join(", ")));
    if (named || placed.length <= MOST_LABELLED) {
      const place = { class: "id", x: x + radius * (named ? 1.42 : 1) + 5, y: y + 4 };
      captions.push(svg("text", place, caption(thing)));
    }
  }
  const moved = placed.find((each) => each.id === goal?.object);
  if (moved && goal.position) {
    const [[x1, y1], [x2, y2]] = [moved.position, goal.position].map(project);
    picture.append(svg("line", { class: "goal", x1, y1, x2, y2 }), svg("circle", { class: "goal", cx: x2, cy: y2, r: 9 }));
  }
  picture.append(...captions);
  return picture;
}

const square = (x, y, r) => svg("rect", { x: x - r, y: y - r, width: 2 * r, height: 2 * r, rx: 2 });
const triangle = (x, y, r) => svg("polygon", { points: [x - r, y + r, x + r, y + r, x, y - r].join(" ") });
const circle = (x, y, r) => svg("circle", { cx: x, cy: y, r });
const OUTLINES = { __proto__: null, cube: square, prism: triangle, sphere: circle };

function outline(thing, x, y, radius) {
  const shape = (OUTLINES[thing.attributes?.type] ?? circle)(x, y, radius);
  const colour = Object.entries(thing.attributes ?? {})
    .find(([name, label]) => name !== "type" && /^[a-z]+$/i.test(label) && CSS.supports("color", label));
  shape.setAttribute("class", "thing");
  shape.style.fill = colour?.[1] ?? "var(--line)";
  return shape;
}
