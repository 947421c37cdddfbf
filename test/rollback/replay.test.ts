import type { Body, World } from 'carom';
import { describe, expect, it } from 'vitest';
import {
  addBall,
  addBox,
  addFloor,
  addStack,
  at,
  createWorld,
  KINEMATIC,
  range,
  run,
  STATIC,
  vec,
} from '../cases/support.js';
import { addMap, addRow, COIN, EMPTY, SOLID } from '../tiles/support.js';
import { expectSameRun, Recorder } from './support.js';

/** What a game does before the step that follows `stepCount`. */
type Script = (stepCount: number) => void;

/** Each scene has a text that its record must contain, to show that it does what it is named for. */
const SCENES: Record<string, [proof: string, build: (world: World) => Script | undefined]> = {
  'bouncing and resting contacts': [
    'hit',
    (world) => {
      addFloor(world);
      addStack(world, 6, 30, 500);
      for (const i of range(12)) addBall(world, 9 * i - 50, 100 - 40 * i, 12, { restitution: 0.6, bullet: i === 3 });
      return undefined;
    },
  ],
  'joints, one of which breaks': [
    'jointBreak',
    (world) => {
      addFloor(world);
      world.addRope({ from: vec(-200, 300), to: vec(0, 300), fromBody: 'world', links: 14 });
      world.addRagdoll({ pos: vec(150, 400), height: 90, vel: vec(-100, 0) });
      const bar = addBox(world, 350, 300, 100, 10);
      const hinge = world.addJoint({ type: 'revolute', a: bar, anchor: vec(300, 300), motor: { speed: 2 } });
      const sign = addBox(world, 600, 300, 20, 20, { mass: 1 });
      world.addJoint({ type: 'weld', a: sign, anchor: vec(600, 300), breakForce: 5000 });
      return (step) => {
        if (step === 50) hinge.motor = { speed: -4 };
        if (step === 70) sign.applyForce(vec(0, 50_000));
        if (step === 100) hinge.remove();
      };
    },
  ],
  'soft bodies': [
    'contactBegin',
    (world) => {
      addFloor(world);
      world.addSoftBody({ pos: vec(0, 450), radius: 40 });
      const top = world.addSoftBody({ pos: vec(10, 250), width: 50, height: 50 });
      return (step) => step === 100 && top.remove();
    },
  ],
  'bodies that fall asleep and are woken': [
    'true,true',
    (world) => {
      addFloor(world);
      const stack = addStack(world, 3, 30, 500);
      return (step) => step === 110 && at(stack, 0).applyImpulse(vec(20, 0));
    },
  ],
  'a drag': [
    'contactEnd',
    (world) => {
      addFloor(world);
      const box = addBox(world, 0, 485, 30, 30);
      const drag = world.drag(box, vec(10, 480));
      return (step) => {
        if (step % 20 === 10 && step < 100) drag.target = vec(2 * step, 480 - step);
        if (step === 100) drag.release();
      };
    },
  ],
  'a platform on its way to a target, and a sensor': [
    'sensorExit',
    (world) => {
      const lift = addBox(world, 0, 500, 100, 20, KINEMATIC);
      addBox(world, 0, 480, 20, 20);
      addBox(world, 0, 400, 100, 20, { ...STATIC, sensor: true });
      return (step) => step % 80 === 0 && lift.moveTo(vec(0, step ? 500 : 300), 0, 1.2);
    },
  ],
  'tile edits': [
    'sensorExit',
    (world) => {
      const map = addMap(world, ['#oooooo#', '#d####u#', '########', '########']);
      for (const i of range(6)) addBall(world, 48 + 32 * i, -20 * i, 9);
      return (step) => step % 10 === 0 && map.setTile(1 + ((step / 10) % 6), 1 + (step % 3), step % 40 ? EMPTY : COIN);
    },
  ],
  'characters that jump late and early, drop, push and ride': [
    'coyote',
    (world) => {
      addMap(world, ['#..........#', '#---.......#', '#.......u###', '############'], { pos: vec(0, 404) });
      const lift = addBox(world, 200, 440, 40, 8, { ...KINEMATIC, vel: vec(0, -10), oneWay: true });
      addBox(world, 180, 492, 16, 16);
      const size = { width: 16, height: 24 };
      const [late, busy] = [110, 60].map((x) => world.addPlatformer({ pos: vec(x, 424), ...size, wallJump: true }));
      world.addPlatformer({ pos: vec(lift.pos.x, 424), ...size });
      const mover = world.addMover({ pos: vec(300, 420), radius: 6, topDown: true });
      return (step) => {
        Object.assign(late.input, { move: step < 90 ? 1 : -1, jump: step > 3 && !late.grounded });
        Object.assign(busy.input, { move: step < 20 ? 0 : 0.7, jump: step % 14 > 8, down: step < 15 });
        if (step === 60) busy.resize(16, 12);
        mover.vel = vec(-60, 40);
      };
    },
  ],
};

describe.each(Object.entries(SCENES))('a scene with %s', (_, [proof, build]) => {
  const STEPS = 150;

  function start() {
    const world = createWorld();
    const script = build(world);
    return { world, script, recorder: new Recorder(world) };
  }

  it('replays exactly from snapshots that are restored in any order, and more than once', () => {
    const unbroken = start();
    const expected = [unbroken.recorder.frame(), ...unbroken.recorder.run(STEPS, unbroken.script)];
    expect(expected.join()).toContain(proof);

    const { world, script, recorder } = start();
    const snapshots = range(STEPS).map(() => {
      const snapshot = world.snapshot();
      recorder.run(1, script);
      return snapshot;
    });
    for (const from of [120, 0, 13, 75, 14, 149, 10, 45, 101, 75, 62, 99]) {
      world.restore(at(snapshots, from));
      expect(world.hash(), `hash at ${from}`).toBe(at(at(expected, from), -1));
      const steps = Math.min(STEPS - from, 60);
      expectSameRun(recorder.run(steps, script), expected.slice(from + 1, from + 1 + steps));
    }
  });
});

it('a pyramid that is rammed beside a jumping character replays for 600 steps', () => {
  const world = createWorld();
  addFloor(world);
  const crates = range(10).flatMap((row) =>
    range(10 - row).map((i): Body => addBox(world, 216 + 16 * row + 32 * i, 484 - 32 * row, 32, 32)),
  );
  addBox(world, 0, 450, 40, 100, { ...KINEMATIC, vel: vec(120, 0) });
  const hero = world.addPlatformer({ pos: vec(-80, 484), width: 20, height: 32, jumpHeight: 90, jumpTime: 3 / 7 });
  const script: Script = (step) => Object.assign(hero.input, { move: 0.4, jump: step % 70 < 25 });
  const recorder = new Recorder(world);
  const moments = [30, 95, 150];
  const snapshots = new Map<number, ReturnType<World['snapshot']>>();
  const expected = recorder.run(600, (step) => {
    if (moments.includes(step)) snapshots.set(step, world.snapshot());
    script(step);
  });
  expect(at(crates, 0).pos.x).toBeGreaterThan(300);
  for (const [step, snapshot] of snapshots) {
    world.restore(snapshot);
    if (step < 90) expect(at(crates, 0).pos.x).toBeCloseTo(216, 0);
    expectSameRun(recorder.run(600 - step, script), expected.slice(step));
  }
});

describe('what waits for the next step', () => {
  function scene() {
    const world = createWorld();
    const map = addRow(world, '#'.repeat(10), { pos: vec(-160, 500) });
    const box = addBox(world, 0, 490, 20, 20, { id: 'box' });
    addBox(world, 0, 480, 50, 30, { ...STATIC, sensor: true });
    const hero = world.addPlatformer({ pos: vec(100, 488), width: 16, height: 24 });
    const recorder = new Recorder(world);
    recorder.run(90);
    return { world, map, box, hero, recorder };
  }

  describe.each(
    Object.entries<(parts: ReturnType<typeof scene>) => unknown>({
      'the end and exit of a removed body': ({ box }) => box.remove(),
      'the end and exit of a disabled body': ({ box }) => Object.assign(box, { enabled: false }),
      'the end of a cleared floor': ({ map }) => range(10).map((column) => map.setTile(column, 0, EMPTY)),
      'a force and a torque': ({ box }) => [box.applyForce(vec(900, 0)), box.applyTorque(4000)],
      'a press that was released again': ({ hero }) => [true, false].map((jump) => Object.assign(hero.input, { jump })),
      'a launch': ({ hero }) => Object.assign(hero.vel, { y: -400 }),
    }),
  )('%s', (_, act) => {
    it('is in a snapshot that was taken after it', () => {
      const parts = scene();
      act(parts);
      const snapshot = parts.world.snapshot();
      const expected = parts.recorder.run(30);
      expect(expected).not.toEqual(scene().recorder.run(30));
      parts.world.restore(snapshot);
      expectSameRun(parts.recorder.run(30), expected);
    });

    it('is forgotten by a restore to before it', () => {
      const parts = scene();
      const snapshot = parts.world.snapshot();
      act(parts);
      parts.world.restore(snapshot);
      expectSameRun(parts.recorder.run(30), scene().recorder.run(30));
    });
  });

  it.each(
    Object.entries<(parts: ReturnType<typeof scene>) => unknown>({
      'a tile far from any body': ({ map }) => map.setTile(0, 0, SOLID + 1),
      'a held direction': ({ hero }) => Object.assign(hero.input, { move: 1 }),
      'a press of the jump button': ({ hero }) => Object.assign(hero.input, { jump: true }),
      'whether a body sleeps': ({ box }) => Object.assign(box, { sleeping: !box.sleeping }),
    }),
  )('the hash tells %s', (_, act) => {
    const [changed, plain] = [scene(), scene()];
    expect(changed.world.hash()).toBe(plain.world.hash());
    act(changed);
    for (const { world } of [changed, plain]) run(world, 1);
    expect(changed.world.hash()).not.toBe(plain.world.hash());
  });
});
