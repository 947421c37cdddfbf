import type { Body, Platformer, PlatformerDef, World } from 'carom';
import { describe, expect, it } from 'vitest';
import {
  addBox,
  addFloor,
  createWorld,
  DT,
  errorFrom,
  expectNear,
  expectVec,
  only,
  record,
  run,
  runUntil,
  STATIC,
  vec,
} from '../cases/support.js';
import { addMap, recordPairs, tile } from '../tiles/support.js';

/** With its feet at (x, feet). */
const addHero = (world: World, x: number, feet: number, def?: Partial<PlatformerDef>): Platformer =>
  world.addPlatformer({ pos: vec(x, feet - 12), width: 16, height: 24, ...def });

describe('a platformer, as a body,', () => {
  it('is kinematic, lists its box, and is found by id and by queries at once', () => {
    const world = createWorld();
    const hero = addHero(world, 100, 12, { id: 'hero', data: 7 });
    expect([hero.kind, hero.type, hero.data, hero.angle]).toEqual(['platformer', 'kinematic', 7, 0]);
    expect(hero.shapes).toMatchObject([{ type: 'box', width: 16, height: 24 }]);
    expect(hero.aabb).toEqual({ x: 92, y: -12, width: 16, height: 24 });
    expect(world.get('hero')).toBe(hero);
    expectNear(world.raycast(vec(0, 0), vec(200, 0))?.distance, 92, 0.01, 'distance');
    hero.resize(16, 10);
    expect(world.raycast(vec(0, 0), vec(200, 0))).toBeNull();
  });

  it('is found by queries where it has run to', () => {
    const world = createWorld();
    addFloor(world);
    const hero = addHero(world, 0, 500);
    hero.input.move = 1;
    run(world, 300, () => expect(only(world.queryPoint(vec(hero.pos.x + 7, 480)))).toBe(hero));
  });

  it('has one contact with a map while it runs, a hit at a wall, and an end when it jumps', () => {
    const world = createWorld();
    const map = addMap(world, ['......#', '#######'], { pos: vec(0, 468) });
    const { begins, ends } = recordPairs(world);
    const hero = addHero(world, 16, 500);
    const hits: unknown[] = [];
    hero.on('hit', ({ b, tile, normal, speed }) =>
      hits.push([b === map, tile, Math.round(normal.x), Math.round(speed)]),
    );
    hero.input.move = 1;
    run(world, 90);
    expect(hits).toEqual([[true, tile(6, 0), 1, 180]]);
    expect([begins.length, ends.length, hero.touching()]).toEqual([1, 0, [map]]);
    expect(hero.contacts().map((contact) => contact.tile)).toEqual(expect.arrayContaining([tile(6, 0), tile(5, 1)]));
    Object.assign(hero.input, { move: -1, jump: true });
    run(world, 5);
    expect([begins.length, ends.length, hero.touching()]).toEqual([1, 1, []]);
  });

  it('tells a stomp from a bump by the normal, and stands on another character', () => {
    const world = createWorld();
    addFloor(world);
    const [enemy, hero] = [addHero(world, 0, 500), addHero(world, 3, 300)];
    const begins: { b: Body; normal: { x: number; y: number }; speed: number }[] = [];
    hero.on('contactBegin', (event) => begins.push(event));
    run(world, 90);
    expect([only(begins).b, hero.ground?.body]).toEqual([enemy, enemy]);
    expectVec(only(begins).normal, vec(0, 1), 0.001, 'normal');
    expectNear(only(begins).speed, 320, 3, 'speed');
    expectVec(hero.pos, vec(3, 464), 0.001, 'pos');
  });

  it('passes through layers that it does not meet, and falls when its filter changes', () => {
    const world = createWorld({ layers: ['enemy'] });
    addFloor(world);
    addHero(world, 50, 500, { layer: 'enemy' });
    const hero = addHero(world, 0, 500, { collidesWith: ['default'] });
    hero.input.move = 1;
    run(world, 60);
    expect(hero.pos.x).toBeGreaterThan(160);
    hero.collidesWith = [];
    run(world, 30);
    expect([hero.grounded, hero.pos.y > 550]).toEqual([false, true]);
  });

  it('trips a thin sensor that it crosses within a step, but not one behind a wall', () => {
    const world = createWorld();
    const [crossed] = [100, 215].map((x) => addBox(world, x, 0, 1, 200, { ...STATIC, sensor: true }));
    addBox(world, 205, 0, 10, 200, STATIC);
    const { enters, exits } = recordPairs(world);
    addHero(world, 0, 0).vel.x = 30_000;
    run(world, 3);
    expect([only(enters).a, only(exits).a]).toEqual([crossed, crossed]);
  });

  it('stands on the bounds and stops at their side', () => {
    const world = createWorld({ bounds: { x: 0, y: 0, width: 200, height: 100 } });
    const hero = addHero(world, 100, 50);
    hero.input.move = -1;
    run(world, 90);
    expect([{ ...hero.pos }, hero.ground?.body.id, hero.wall]).toEqual([vec(8, 88), 'bounds', -1]);
  });

  it('takes a force for one step', () => {
    const world = createWorld();
    const hero = addHero(world, 0, 0, { mass: 2, airControl: 0 });
    hero.applyForce(vec(1200, 0));
    run(world, 3);
    expectNear(hero.vel.x, 600 * DT, 0.001, 'vx');
  });

  it('is teleported through walls, and is drawn there at once', () => {
    const world = createWorld();
    addFloor(world);
    const hero = addHero(world, 0, 500);
    world.update(2.5 * DT);
    hero.pos = vec(300, 900);
    expect({ ...hero.renderPos }).toEqual(vec(300, 900));
    world.step();
    expect([hero.grounded, hero.pos.x, hero.pos.y >= 900]).toEqual([false, 300, true]);
  });

  it('is drawn evenly between steps', () => {
    const world = createWorld();
    addFloor(world);
    const hero = addHero(world, 0, 500, { acceleration: Infinity });
    hero.input.move = 1;
    let x = 0;
    for (let frame = 0; frame < 100; frame++) {
      world.update(1 / 144);
      if (frame > 5) expectNear(hero.renderPos.x - x, 180 / 144, 0.02, `frame ${frame}`);
      x = hero.renderPos.x;
    }
  });

  it('stays put and ends its contacts while disabled, and goes on when enabled', () => {
    const world = createWorld();
    addFloor(world);
    const hero = addHero(world, 0, 500);
    const ends = record(world, 'contactEnd');
    world.step();
    hero.input.move = 1;
    hero.enabled = false;
    run(world, 30);
    expect([hero.pos.x, ends.length]).toEqual([0, 1]);
    hero.enabled = true;
    run(world, 30);
    expect([hero.pos.x > 70, hero.grounded]).toEqual([true, true]);
  });

  it('answers its input after a long rest', () => {
    const world = createWorld();
    addFloor(world);
    const [runner, jumper] = [addHero(world, 0, 500), addHero(world, 100, 500)];
    run(world, 600);
    runner.input.move = 1;
    jumper.input.jump = true;
    world.step();
    expect([runner.pos.x > 0, jumper.pos.y < 488]).toEqual([true, true]);
  });

  it('that falls for ever is disabled at the coordinate limit', () => {
    const world = createWorld();
    const hero = addHero(world, 0, 9_990_000, { maxFallSpeed: Infinity });
    const escapes = record(world, 'escape');
    runUntil(world, 600, () => !hero.enabled);
    expect(only(escapes).body).toBe(hero);
  });

  it('may be removed by its own handler, and then says so', () => {
    const world = createWorld();
    addFloor(world);
    const hero = addHero(world, 0, 450);
    const { begins, ends } = recordPairs(world);
    const { input } = hero;
    hero.on('land', () => hero.remove());
    run(world, 60);
    const heir = addHero(world, 0, 500);
    expect([hero.removed, hero.pos.y, begins.length - ends.length]).toEqual([true, 488, 0]);
    for (const use of [() => hero.grounded, () => hero.resize(5, 5), () => Object.assign(input, { move: 1 })]) {
      expect(errorFrom(use).code).toBe('removed');
    }
    expect(heir.input.move).toBe(0);
  });

  it('gives its events in the order that they happened, until it is unsubscribed', () => {
    const world = createWorld();
    addFloor(world);
    addBox(world, 0, 440, 100, 20, STATIC);
    const hero = addHero(world, 0, 500);
    world.step();
    const types = ['jump', 'leaveGround', 'hitCeiling', 'land'] as const;
    const heard: string[] = [];
    const stops = [...types].reverse().map((type) => hero.on(type, () => heard.push(type)));
    for (const _ of [1, 2]) {
      hero.input.jump = true;
      run(world, 60);
      hero.input.jump = false;
      for (const stop of stops) stop();
    }
    expect(heard).toEqual(types);
  });
});
