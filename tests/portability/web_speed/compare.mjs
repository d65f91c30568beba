// node compare.mjs PILE_JS NODE_MODULES: times Thud's WebAssembly build on two piles, beside the npm
// packages box2d3-wasm and @dimforge/rapier2d-simd-compat. It installs neither.
// Each engine has its defaults and one thread, with sleep off. Only the step is timed.

import { createRequire } from "node:module";
import { resolve } from "node:path";
import { pathToFileURL } from "node:url";

const [pileFile, modules] = process.argv.slice(2).map((path) => resolve(path));
const require = createRequire(import.meta.url);
const thud = await require(pileFile)();
const box2d = await (await import(pathToFileURL(`${modules}/box2d3-wasm/build/dist/es/entry.mjs`))).default();
const rapier = require(`${modules}/@dimforge/rapier2d-simd-compat`);
await rapier.init();

const friction = 0.6;

function box2dPile() {
  const worldDef = box2d.b2DefaultWorldDef();
  worldDef.enableSleep = false;
  const world = box2d.b2CreateWorld(worldDef);
  const shapeDef = box2d.b2DefaultShapeDef();
  let last;
  const body = (type, x, y) => {
    const def = box2d.b2DefaultBodyDef();
    def.type = box2d.b2BodyType[type];
    def.position = new box2d.b2Vec2(x, y);
    return (last = box2d.b2CreateBody(world, def));
  };
  const box = (id, width, height) => box2d.b2CreatePolygonShape(id, shapeDef, box2d.b2MakeBox(width / 2, height / 2));
  return {
    addWall: (x, y, width, height) => box(body("b2_staticBody", x, y), width, height),
    addBox: (x, y, size) => box(body("b2_dynamicBody", x, y), size, size),
    addCircle: (x, y, radius) => {
      const circle = new box2d.b2Circle();
      circle.center = new box2d.b2Vec2(0, 0);
      circle.radius = radius;
      box2d.b2CreateCircleShape(body("b2_dynamicBody", x, y), shapeDef, circle);
    },
    step: () => box2d.b2World_Step(world, 1 / 60, 4),
    heightOfLast: () => box2d.b2Body_GetPosition(last).y,
    delete: () => box2d.b2DestroyWorld(world),
  };
}

function rapierPile() {
  const { ColliderDesc, RigidBodyDesc } = rapier;
  const world = new rapier.World({ x: 0, y: -10 });
  let last;
  const add = (body, collider, x, y) => {
    last = world.createRigidBody(body.setTranslation(x, y).setCanSleep(false));
    world.createCollider(collider.setFriction(friction), last);
  };
  return {
    addWall: (x, y, width, height) => add(RigidBodyDesc.fixed(), ColliderDesc.cuboid(width / 2, height / 2), x, y),
    addBox: (x, y, size) => add(RigidBodyDesc.dynamic(), ColliderDesc.cuboid(size / 2, size / 2), x, y),
    addCircle: (x, y, radius) => add(RigidBodyDesc.dynamic(), ColliderDesc.ball(radius), x, y),
    step: () => world.step(),
    heightOfLast: () => last.translation().y,
    delete: () => world.free(),
  };
}

const engines = { thud: () => new thud.Pile(), box2d: box2dPile, rapier: rapierPile };

const scenes = {
  pyramid(pile) {
    const rows = 60;
    pile.addWall(0, -1, 200, 2);
    for (let row = 0; row < rows; ++row) {
      for (let i = 0; i < rows - row; ++i) pile.addBox(i - (rows - row - 1) / 2, row + 0.5, 1);
    }
  },
  circles(pile) {
    pile.addWall(0, -0.5, 42, 1);
    for (const side of [-1, 1]) pile.addWall(side * 20.5, 30, 1, 60);
    for (let i = 0; i < 2000; ++i) {
      pile.addCircle(0.6 * ((i % 64) - 31.5) + 0.04 * Math.sin(i * i), 0.5 + 0.6 * Math.floor(i / 64), 0.25);
    }
  },
};

function run(make, fill) {
  const steps = 300;
  const pile = make();
  fill(pile);
  const start = performance.now();
  for (let step = 0; step < steps; ++step) pile.step();
  const result = { time: (performance.now() - start) / steps, height: pile.heightOfLast() };
  pile.delete();
  return result;
}

const median = (values) => values.sort((a, b) => a - b)[values.length >> 1];
for (const [scene, fill] of Object.entries(scenes)) {
  const rounds = [1, 2, 3].map(() =>
    Object.fromEntries(Object.entries(engines).map(([name, make]) => [name, run(make, fill)])),
  );
  for (const name of Object.keys(engines)) {
    const time = median(rounds.map((round) => round[name].time)).toFixed(2);
    const ratio = median(rounds.map((round) => round[name].time / round.thud.time)).toFixed(2);
    console.log(`${scene} ${name}: ${time} ms a step (${ratio}); the last body ends at ${rounds[0][name].height.toFixed(2)} m`);
  }
}
