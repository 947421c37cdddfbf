// @vitest-environment jsdom

import type { BodyDef, World } from 'carom';
import type { PhysicsOptions } from 'carom/react';
import type { ReactNode } from 'react';
import { afterEach, beforeAll, beforeEach, describe, expect, onTestFinished, test, vi } from 'vitest';
import { CLEAN_LIFETIME, type Kit, loadKit, VERSIONS } from './support.js';

type Physics = ReturnType<Kit['usePhysics']>;

const BALL = { id: 'ball', pos: { x: 200, y: 100 }, radius: 10, restitution: 0.9 };
const WEIGHTLESS = { gravity: { x: 0, y: 0 } };
const ROOM = { x: 0, y: 0, width: 400, height: 120 };

const idsOf = ({ bodiesRef }: Physics) => bodiesRef.current.map(({ id }) => id);
const coded = (code: string, message = /./) =>
  expect.objectContaining({ code, message: expect.stringMatching(message) });

function frames(count: number): void {
  for (let i = 0; i < count; i++) vi.advanceTimersToNextFrame();
}

beforeEach(() => void vi.spyOn(console, 'error'));
afterEach(() => {
  const logged = vi.mocked(console.error).mock.calls;
  vi.restoreAllMocks();
  vi.useRealTimers();
  expect(logged).toEqual([]);
});

test.each(VERSIONS)('under StrictMode, React %i runs one world and leaves nothing behind', async (version) => {
  const { strictModeLifetime } = await loadKit(version);
  expect(await strictModeLifetime()).toEqual(CLEAN_LIFETIME);
});

describe.each(VERSIONS.flatMap((version) => [false, true].map((strict) => ({ version, strict }))))(
  'React $version, StrictMode $strict',
  ({ version, strict }) => {
    let kit: Kit;
    beforeAll(async () => {
      kit = await loadKit(version);
    });
    beforeEach(() => void vi.useFakeTimers({ toFake: ['requestAnimationFrame', 'cancelAnimationFrame'] }));

    function newRoot(): (node: ReactNode) => void {
      const { React, createRoot, flushSync } = kit;
      const root = createRoot(document.createElement('div'));
      onTestFinished(() => root.unmount());
      return (node) => flushSync(() => root.render(strict ? React.createElement(React.StrictMode, null, node) : node));
    }

    function mount(bodies?: BodyDef[], options?: PhysicsOptions, Child?: (physics: Physics) => null) {
      const show = newRoot();
      let physics!: Physics;
      const Game = vi.fn((props: { bodies?: BodyDef[]; options?: PhysicsOptions }) => {
        physics = kit.usePhysics(props.bodies, props.options);
        return Child ? kit.React.createElement(Child, physics) : null;
      });
      const render = (options?: PhysicsOptions, list = bodies) =>
        show(kit.React.createElement(Game, { bodies: list, options }));
      render(options);
      return { physics, world: physics.worldRef.current, render, Game, unmount: () => show(null) };
    }

    test('a ball falls with nothing else set up, and no frame renders', () => {
      const { physics, world, Game } = mount([BALL]);
      Game.mockClear();
      // The first frame only starts the clock, and these are 16 ms long.
      frames(64);
      expect(world.stepCount).toBe(60);
      expect(physics.bodiesRef.current[0].pos.y).toBeCloseTo(100 + 490, 0);
      expect(Game).not.toHaveBeenCalled();
    });

    test('bodies are added, pushed and removed at once', () => {
      const { physics, world } = mount(undefined, WEIGHTLESS);
      const body = physics.addBody({ id: '__proto__', radius: 5, mass: 2 });
      expect(idsOf(physics)).toEqual(['__proto__']);
      physics.applyForce('__proto__', { x: 120, y: 0 });
      world.step();
      expect(body.vel.x).toBeCloseTo(1, 5);
      physics.removeBody('__proto__');
      expect([idsOf(physics), body.removed]).toEqual([[], true]);
    });

    test('an unknown id throws an error that names it', () => {
      const { physics } = mount([BALL]);
      expect(() => physics.applyForce('bal', { x: 1, y: 0 })).toThrow(
        coded('invalid-argument', /^applyForce: .*"bal"/),
      );
      expect(() => physics.removeBody('bal')).toThrow(coded('invalid-argument', /^removeBody: .*"bal"/));
      expect(() => physics.removeBody(7 as never)).toThrow(coded('invalid-argument', /id must be a string, got 7/));
    });

    test('the initial bodies apply once', () => {
      const { physics, render } = mount([BALL]);
      render(undefined, [{ id: 'other', radius: 1 }]);
      expect(idsOf(physics)).toEqual(['ball']);
    });

    test('gravity and bounds follow renders by value', () => {
      const { world, render } = mount([BALL], { pixelsPerMeter: 10, gravity: { x: 1, y: 2 }, bounds: ROOM });
      const { bounds } = world;
      world.gravity.x = 7;
      render({ gravity: { y: 2, x: 1 }, bounds: { height: 120, width: 400, y: 0, x: 0 } });
      expect({ ...world.gravity }).toEqual({ x: 7, y: 2 });
      expect(world.bounds).toBe(bounds);

      render({ gravity: { x: 1, y: 3 }, bounds: { ...ROOM, sides: ['left'] } });
      expect([{ ...world.gravity }, world.bounds?.sides]).toEqual([{ x: 1, y: 3 }, ['left']]);
      render();
      expect([{ ...world.gravity }, world.bounds]).toEqual([{ x: 0, y: 98 }, undefined]);
    });

    test('timeScale follows renders, and only a change in it is written', () => {
      const { world, render } = mount([BALL], { timeScale: 0.5 });
      frames(64);
      expect(world.stepCount).toBe(30);
      render({ timeScale: 0 });
      frames(10);
      expect(world.stepCount).toBe(30);
      world.timeScale = 3;
      render({ timeScale: 0 });
      expect(world.timeScale).toBe(3);
      render();
      frames(63);
      expect([world.timeScale, world.stepCount]).toEqual([1, 90]);
    });

    test('a pause stops time but not frames, and is not caught up', () => {
      const onFrame = vi.fn();
      const { world, render, unmount } = mount([BALL], { paused: true, onFrame });
      frames(10);
      expect([world.stepCount, onFrame.mock.calls.length]).toEqual([0, 10]);
      render({ onFrame });
      frames(3);
      expect([world.stepCount, onFrame.mock.calls.length]).toEqual([1, 13]);
      render({ paused: true, onFrame });
      frames(10);
      expect([world.stepCount, vi.getTimerCount()]).toEqual([1, 1]);
      unmount();
      expect(vi.getTimerCount()).toBe(0);
    });

    test('the callbacks are those of the latest render, and onStep comes before its step', () => {
      const stale = vi.fn();
      const { world, render } = mount([BALL], { bounds: ROOM, onStep: stale, onFrame: stale });
      const log: unknown[] = [];
      render({
        bounds: ROOM,
        onStep: ({ stepCount }, dt) => log.push([stepCount, dt]),
        onFrame: (given) => log.push(given === world),
      });
      frames(3);
      expect(log).toEqual([true, true, [0, 1 / 60], true]);
      const touched: string[] = [];
      render({ bounds: ROOM, onContact: ({ a, b }) => touched.push(a.id, b.id) });
      frames(12);
      expect(touched.sort()).toEqual(['ball', 'bounds']);
      expect(stale).not.toHaveBeenCalled();
    });

    test.each(['useEffect', 'useLayoutEffect'] as const)("a child's first %s can use every function", (useEffect) => {
      function Child({ addBody, applyForce, removeBody }: Physics) {
        kit.React[useEffect](() => {
          addBody({ id: 'child', radius: 5, mass: 1 });
          applyForce('child', { x: 60, y: 0 });
          removeBody('ball');
          return () => removeBody('child');
        }, []);
        return null;
      }
      const { physics, world, unmount } = mount([BALL], WEIGHTLESS, Child);
      expect(idsOf(physics)).toEqual(['child']);
      world.step();
      expect(world.bodies[0].vel.x).toBeCloseTo(1, 5);
      unmount();
      expect(physics.worldRef.current).toBeNull();
    });

    test('after unmount the world is gone, removeBody does nothing, and a remount starts afresh', () => {
      const { physics, world, render, unmount } = mount([BALL]);
      frames(5);
      unmount();
      expect([physics.worldRef.current, idsOf(physics), vi.getTimerCount()]).toEqual([null, [], 0]);
      expect(() => world.step()).toThrow(coded('destroyed'));
      expect(() => physics.addBody(BALL)).toThrow(coded('destroyed', /unmounted/));
      physics.removeBody('ball');
      const onFrame = vi.fn((fresh) => fresh.get('ball').pos.y);
      render({ onFrame });
      frames(1);
      expect(onFrame).toHaveReturnedWith(100);
    });

    test('a callback may unmount the component', () => {
      const onFrame = vi.fn();
      const { unmount, render } = mount([BALL]);
      render({ bounds: ROOM, onContact: unmount, onFrame });
      frames(30);
      expect(onFrame.mock.calls.length).toBeLessThan(15);
      expect(vi.getTimerCount()).toBe(0);
    });

    test('it hydrates what the server rendered, and then runs', async () => {
      const { React, hydrateRoot, renderToString, usePhysics } = kit;
      const onFrame = vi.fn();
      const Game = () => React.createElement('p', null, usePhysics([BALL], { onFrame }).bodiesRef.current.length);
      const app = React.createElement(strict ? React.StrictMode : React.Fragment, null, React.createElement(Game));
      const container = Object.assign(document.createElement('div'), { innerHTML: renderToString(app) });
      const onRecoverableError = vi.fn();
      const root = hydrateRoot(container, app, { onRecoverableError });
      await vi.waitFor(() => expect(vi.getTimerCount()).toBe(1));
      onFrame.mockClear();
      frames(1);
      root.unmount();
      expect([onFrame.mock.calls.length, onRecoverableError.mock.calls]).toEqual([1, []]);
    });

    test.each([
      [[{}], 'invalid-argument', /initialBodies must be an array/],
      [[[], { onContacts() {} }], 'unknown-option', /"onContacts".*did you mean "onContact"/],
      [[[], { paused: 1 }], 'invalid-argument', /paused must be true or false, got 1/],
      [[[], { onStep: 'x' }], 'invalid-argument', /onStep must be a function/],
    ])('bad arguments %j throw in the render', (args, code, message) => {
      const Game = () => kit.usePhysics(...(args as [])) && null;
      expect(() => kit.renderToString(kit.React.createElement(Game))).toThrow(coded(code, message));
    });

    test('a call during the first render says where it belongs', () => {
      const Game = () => kit.usePhysics().addBody(BALL) && null;
      expect(() => kit.renderToString(kit.React.createElement(Game))).toThrow(coded('not-initialized', /effect/));
    });

    /** A game that draws through a ref, as the manual's does, and notes the step of each frame. */
    function drawingGame(options?: PhysicsOptions) {
      const { React, usePhysics } = kit;
      const drawn: (number | 'no canvas')[] = [];
      function Game() {
        const canvas = React.useRef(null);
        const note = (world: World) => drawn.push(canvas.current ? world.stepCount : 'no canvas');
        usePhysics([BALL], { ...options, onFrame: note });
        return React.createElement('canvas', { ref: canvas });
      }
      return { drawn, Game };
    }

    test.each([false, true])('behind a Suspense fallback the world waits and calls nothing, paused %s', (paused) => {
      const { createElement, Suspense } = kit.React;
      const show = newRoot();
      const { drawn, Game } = drawingGame({ paused });
      function Wait({ waits }: { waits: boolean }) {
        if (waits) throw new Promise(() => {});
        return null;
      }
      for (const waits of [false, true, false]) {
        show(createElement(Suspense, { fallback: 'loading' }, createElement(Game), createElement(Wait, { waits })));
        frames(3);
        expect(vi.getTimerCount()).toBe(waits ? 0 : 1);
      }
      // React 19's StrictMode runs every effect again when the content comes back.
      const resumed = strict && version >= 19 ? [0, 0, 1] : [1, 2, 3];
      expect(drawn).toEqual(paused ? Array(6).fill(0) : [0, 0, 1, ...resumed]);
    });

    test.runIf(version >= 19)('no frame comes between an Activity hiding and its passive clean-up', () => {
      const { Activity, createElement, useLayoutEffect } = kit.React;
      const root = kit.createRoot(document.createElement('div'));
      onTestFinished(() => root.unmount());
      const { drawn, Game } = drawingGame();
      function App({ mode }: { mode: 'visible' | 'hidden' }) {
        useLayoutEffect(() => {
          if (mode === 'hidden') frames(1);
        });
        return createElement(Activity, { mode } as never, createElement(Game));
      }
      kit.flushSync(() => root.render(createElement(App, { mode: 'visible' })));
      frames(1);
      kit.flushSync(() => root.render(createElement(App, { mode: 'hidden' })));
      expect(drawn).toEqual([0]);
    });

    test.runIf(version >= 19)('a hidden Activity has no loop, and gets a fresh world when it shows again', () => {
      const { React, usePhysics } = kit;
      const show = newRoot();
      const counts: number[] = [];
      const Game = () => usePhysics([BALL], { onFrame: ({ stepCount }) => counts.push(stepCount) }) && null;
      for (const mode of ['visible', 'hidden', 'visible'] as const) {
        show(React.createElement(React.Activity, { mode } as never, React.createElement(Game)));
        frames(3);
      }
      expect(counts).toEqual([0, 0, 1, 0, 0, 1]);
    });
  },
);
