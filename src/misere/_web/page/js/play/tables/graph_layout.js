// Laying out a graph that stands on the ground, vertex "0", which is the line y = 0.
//
// A vertex is as high as its distance from the ground, so an edge joins one level or two that
// touch, and a straight edge between levels passes through no vertex.

const GROUND = "0";
const LEVEL = 72;
const COLUMN = 72;
const APART = 26; // Between copies of an edge.
const LOOP = 44;
const MARGIN = 36;

/** Return each edge's SVG path and middle, a point for each vertex off the ground, and the bounds. */
export function layOut(edges) {
  const bundles = Map.groupBy(edges.keys(), (edge) => edges[edge].toSorted().join("-"));
  const isLoop = ([edge]) => edges[edge][0] === edges[edge][1];
  const thickest = Math.max(
    1,
    ...[...bundles.values()].map((bundle) => (isLoop(bundle) ? 2.5 : bundle.length)),
  );
  const column = Math.max(COLUMN, APART * (thickest + 1.5));
  const { points, width } = placeVertices(edges, column);
  const paths = [];
  const reached = [...points.values(), { x: 0, y: 0 }];

  for (const bundle of bundles.values()) {
    const ends = edges[bundle[0]].toSorted((a, b) => (b === GROUND) - (a === GROUND));
    for (const [copy, edge] of bundle.entries()) {
      const offset = copy - (bundle.length - 1) / 2;
      const [from, to] = ends.map((end) => points.get(end));
      paths[edge] = !to
        ? loop({ x: width + copy * LOOP * 1.3, y: 0 }, 0)
        : !from
          ? curve({ x: to.x + offset * APART * 1.6, y: 0 }, to, -offset * 4)
          : from === to
            ? loop(from, loopAngle(from, copy, bundle.length))
            : curve(from, to, offset * APART + arch(from, to, points));
      reached.push(paths[edge].middle);
    }
  }
  return { paths, points, box: bounds(reached) };
}

/** Give each tip of a tree of shortest paths a column, and put a vertex under its children. */
function placeVertices(edges, column) {
  const neighbours = (name) =>
    edges.flatMap(([a, b]) => (a === name ? [b] : b === name ? [a] : []));
  const points = new Map([[GROUND, { y: 0, children: [] }]]);
  for (const [name, point] of points) {
    for (const other of neighbours(name)) {
      if (points.has(other)) continue;
      points.set(other, { y: point.y - LEVEL, children: [] });
      point.children.push(points.get(other));
    }
  }
  let width = 0;
  const spread = (point) => {
    point.children.forEach(spread);
    if (point.children.length) point.x = (point.children[0].x + point.children.at(-1).x) / 2;
    else [point.x, width] = [width, width + column];
  };
  points.get(GROUND).children.forEach(spread);
  points.delete(GROUND);
  for (const [name, point] of points) {
    const around = [...new Set(neighbours(name))].map((other) => points.get(other)).filter(Boolean);
    const below = around.filter(({ y }) => y > point.y);
    if (below.length > 1)
      slide(point, below.reduce((sum, { x }) => sum + x, 0) / below.length, points, column);
    point.carries = around.some(({ y }) => y < point.y);
  }
  return { points, width };
}

/** Move a vertex and all that it carries to `x`, if there is room. */
function slide(point, x, points, column) {
  const carried = (each) => [each, ...each.children.flatMap(carried)];
  const [moved, by] = [carried(point), x - point.x];
  const isInTheWay = (other) =>
    !moved.includes(other) &&
    moved.some((each) => each.y === other.y && Math.abs(each.x + by - other.x) < column);
  if (![...points.values()].some(isInTheWay)) for (const each of moved) each.x += by;
}

/** An edge along a level bends over any vertices between its ends. */
function arch(from, to, points) {
  const isBetween = ({ x, y }) => y === from.y && y === to.y && (x - from.x) * (x - to.x) < 0;
  const count = [...points.values()].filter(isBetween).length;
  return count ? Math.sign(to.x - from.x) * (20 + 12 * count) : 0;
}

/** `bend` is how far the middle lies to the left of the straight way. */
function curve(from, to, bend) {
  const length = Math.hypot(to.x - from.x, to.y - from.y);
  const aside = (by) => ({
    x: (from.x + to.x) / 2 + (by * (to.y - from.y)) / length,
    y: (from.y + to.y) / 2 - (by * (to.x - from.x)) / length,
  });
  const control = aside(2 * bend);
  return {
    d: `M${from.x} ${from.y}Q${control.x} ${control.y} ${to.x} ${to.y}`,
    middle: aside(bend),
  };
}

/** Loops fan out over a tip like petals, and stand to the sides of a vertex that carries more. */
function loopAngle({ carries }, copy, count) {
  if (!carries) return (copy - (count - 1) / 2) * Math.min(1.25, 5 / count);
  const onEachSide = Math.ceil(count / 2);
  const along = (Math.floor(copy / 2) - (onEachSide - 1) / 2) * Math.min(1.1, 2.2 / onEachSide);
  return (copy % 2 ? -1 : 1) * (Math.PI / 2 - 0.25 + along);
}

/** The angle is clockwise from straight up. */
function loop({ x, y }, angle) {
  const out = (turn, length) => ({
    x: x + length * Math.sin(angle + turn),
    y: y - length * Math.cos(angle + turn),
  });
  const [left, right] = [out(-0.62, 1.65 * LOOP), out(0.62, 1.65 * LOOP)];
  return {
    d: `M${x} ${y}C${left.x} ${left.y} ${right.x} ${right.y} ${x} ${y}`,
    middle: out(0, LOOP),
  };
}

function bounds(points) {
  const [xs, ys] = ["x", "y"].map((axis) => points.map((point) => point[axis]));
  const [left, right, top] = [Math.min(...xs), Math.max(...xs), Math.min(...ys) - MARGIN / 2];
  const width = Math.max(right - left + 2 * MARGIN, 160);
  return { x: (left + right - width) / 2, y: top, width, height: -top };
}
