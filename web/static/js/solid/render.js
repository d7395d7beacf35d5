// Draws solids with three.js. It is loaded only once there is a solid to show.

import * as three from "../../vendor/three.js";
import { along, pointOf, posed } from "./poses.js";

/** @typedef {import("./poses.js").Vector} Vector */

const INK = "#1f242b";
const MARK_SIZE = 0.56; // of a cube's face

// One renderer serves every view, since browsers allow few WebGL contexts.
const renderer = new three.WebGLRenderer({ antialias: true, alpha: true });
const camera = new three.OrthographicCamera();
const [scene, turntable] = [new three.Scene(), new three.Group()];
const sun = new three.DirectionalLight("white", 1.55);
sun.position.set(-0.45, 1, 0.6);
scene.add(turntable, sun, new three.AmbientLight("white", 1.85));

const ball = new three.SphereGeometry(0.5, 32, 20);
const ink = new three.LineBasicMaterial({ color: INK });
const faint = new three.LineBasicMaterial({ color: INK, transparent: true, opacity: 0.16 });
const haze = new three.MeshLambertMaterial({ transparent: true, opacity: 0.3, depthWrite: false });
/** @type {Map<string, three.MeshLambertMaterial>} */
const paints = new Map();

/** Faces lie a little behind their lines. @param {string} color */
function paint(color) {
  const behind = { polygonOffset: true, polygonOffsetFactor: 1, polygonOffsetUnits: 1 };
  const found = paints.get(color) ?? new three.MeshLambertMaterial({ color, ...behind });
  paints.set(color, found);
  return found;
}

/** @param {Vector[]} points */
function geometryOf(points) {
  const positions = new three.Float32BufferAttribute(points.flat(), 3);
  return new three.BufferGeometry().setAttribute("position", positions);
}

/** @param {Vector[][]} squares */
function surfaceOf(squares) {
  const surface = geometryOf(squares.flatMap(([a, b, c, d]) => [a, b, c, a, c, d]));
  surface.computeVertexNormals();
  return surface;
}

/**
 * A square on each face of a cube that no other of the cubes covers, anticlockwise from outside.
 * @param {Vector} at @param {Set<string>} cubes @param {number} [size] @param {number} [height]
 */
function openFaces(at, cubes, size = 1, height = 0.5) {
  return [0, 1, 2].flatMap((axis) =>
    [1, -1].flatMap((sign) => {
      const [out, u, v] = [0, 1, 2].map((n) => [0, 0, 0].with((axis + n) % 3, 1));
      if (cubes.has(String(along(at, out, sign)))) return [];
      const middle = along(at, out, sign * height);
      /** @param {number} a @param {number} b */
      const corner = (a, b) => along(along(middle, u, (a * sign * size) / 2), v, (b * size) / 2);
      return [[corner(-1, -1), corner(1, -1), corner(1, 1), corner(-1, 1)]];
    }),
  );
}

/** @param {import("./view.js").Model} model @param {SolidPart} part Without a fill, it is room to fill. */
function cubesOf(model, { cells, fill, marks }) {
  const points = cells.map((key) => pointOf(model, key));
  const cubes = new Set(points.map(String));
  const squares = points.flatMap((at) => openFaces(at, cubes));
  const surface = surfaceOf(squares);
  const seams = geometryOf(squares.flatMap(([a, b, c, d]) => [a, b, b, c, c, d, d, a]));
  const patches = Object.entries(marks).map(([key, colour]) => {
    const own = openFaces(pointOf(model, key), cubes, MARK_SIZE, 0.505);
    return new three.Mesh(surfaceOf(own), paint(colour));
  });
  return [
    new three.Mesh(surface, fill ? paint(fill) : haze),
    new three.LineSegments(seams, faint),
    new three.LineSegments(new three.EdgesGeometry(surface), fill ? ink : faint),
    ...patches,
  ];
}

/** A mark is a cap on top of its ball. @param {import("./view.js").Model} model @param {SolidPart} part */
function ballsOf(model, { cells, fill, marks }) {
  return cells.flatMap((key) => {
    const meshes = [new three.Mesh(ball, fill ? paint(fill) : haze)];
    const cap = () => new three.SphereGeometry(0.505, 32, 8, 0, 2 * Math.PI, 0, 0.9);
    if (marks[key]) meshes.push(new three.Mesh(cap(), paint(marks[key])));
    for (const mesh of meshes) mesh.position.fromArray(pointOf(model, key));
    return meshes;
  });
}

/** A model's meshes, which must be disposed of. */
export class Sculpture {
  /** @param {import("./view.js").Model} model */
  constructor(model) {
    this.model = model;
    this.parts = model.parts.map((part) =>
      new three.Group().add(...(model.balls ? ballsOf : cubesOf)(model, part)),
    );
  }

  /** @param {HTMLCanvasElement} canvas @param {import("./poses.js").Pose} pose @param {Point} angles Round the upright axis, and then forward. */
  draw(canvas, pose, [yaw, pitch]) {
    const { width, height } = canvas;
    const { shifts, centre, radius } = posed(this.model, pose);
    for (const [index, part] of this.parts.entries()) {
      part.visible = shifts[index] !== null;
      part.position.fromArray(along(shifts[index] ?? centre, centre, -1));
    }
    turntable.clear().add(...this.parts);
    turntable.rotation.set(pitch, yaw, 0);
    const [right, top] = [width, height].map((side) => (radius * side) / Math.min(width, height));
    Object.assign(camera, { left: -right, right, top, bottom: -top, near: -radius, far: radius });
    camera.updateProjectionMatrix();
    const own = renderer.domElement;
    if (own.width !== width || own.height !== height) renderer.setSize(width, height, false);
    renderer.render(scene, camera);
    const context = canvas.getContext("2d");
    context?.clearRect(0, 0, width, height);
    context?.drawImage(own, 0, 0);
  }

  dispose() {
    for (const each of this.parts.flatMap((part) => part.children)) {
      const { geometry } = /** @type {three.Mesh} */ (each);
      if (geometry !== ball) geometry.dispose();
    }
  }
}
