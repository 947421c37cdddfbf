import type { BodyDef, Field, JointDef, Vec2 } from 'carom';
import type { Page } from 'playwright-core';
import { describe, expect, it } from 'vitest';
import { range, vec } from '../cases/support.js';
import { SIZE, takeAlphas, withCanvas } from './canvas.js';
import { PATIENCE, usePlayground } from './support.js';

const open = usePlayground();
const openCanvas = async () => withCanvas(await open('blank'));

const ZONE = { type: 'static', sensor: true, pos: vec(100, 100), width: 160, height: 160 } as const;

const colourAt = (page: Page, x: number, y: number) =>
  page.evaluate(([x, y]) => [...context.getImageData(x, y, 1, 1).data], [x, y]);

async function drawBody(page: Page, def: BodyDef): Promise<void> {
  await page.evaluate((def) => {
    const world = new carom.World();
    world.add(def);
    carom.draw(context, world);
  }, def);
}

/** The pixels of the marks within 10 of a point, relative to it. */
function marksNear(alphaAt: (x: number, y: number) => number, { x, y }: Vec2): Vec2[] {
  return range(400)
    .map((i) => vec((i % 20) - 10, Math.floor(i / 20) - 10))
    .filter((offset) => alphaAt(x + offset.x, y + offset.y) > 110)
    .map((offset) => vec(offset.x + 0.5, offset.y + 0.5));
}

/** An arrow has more of its ink toward its head. */
function headingOf(pixels: Vec2[]): number[] {
  const mean = (axis: 'x' | 'y') => pixels.reduce((sum, pixel) => sum + pixel[axis], 0) / pixels.length;
  return [mean('x'), mean('y')].map((offset) => (Math.abs(offset) < 0.5 ? 0 : Math.sign(offset)));
}

describe('a drawn field', { timeout: PATIENCE }, () => {
  it('has a colour of its own for water, wind and gravity, and is seen through', async () => {
    const page = await openCanvas();
    const colours: number[][] = [];
    for (const field of [undefined, { density: 1, drag: 1 }, { drag: 1 }, { gravity: vec(0, 0) }, { pull: 5 }]) {
      await drawBody(page, { ...ZONE, field });
      colours.push(await colourAt(page, 100, 100));
      await takeAlphas(page);
    }
    expect(new Set(colours.map(String)).size).toBe(4);
    expect(colours[4]).toEqual(colours[3]);
    expect(colours.filter(([, , , alpha]) => alpha === 0 || alpha > 100)).toEqual([]);
  });

  it('points the way that it acts, in world axes, and only inside its shapes', async () => {
    const page = await openCanvas();
    const cases: [Field, number[]][] = [
      [{ gravity: vec(0, -5) }, [0, -1]],
      [{ gravity: vec(5, 0) }, [1, 0]],
      [{ pull: 5 }, [-1, -1]],
      [{ pull: -5 }, [1, 1]],
    ];
    for (const [field, heading] of cases) {
      await drawBody(page, { type: 'static', sensor: true, pos: vec(100, 100), angle: 1, radius: 70, field });
      const alphaAt = await takeAlphas(page);
      expect(headingOf(marksNear(alphaAt, vec(122, 122)))).toEqual(heading);
      expect(marksNear(alphaAt, vec(166, 166))).toEqual([]);
    }
  });

  it('shows a flow only where there is drag to carry it', async () => {
    const page = await openCanvas();
    await drawBody(page, { ...ZONE, field: { drag: 1, flow: vec(-9, 0) } });
    const chevron = marksNear(await takeAlphas(page), ZONE.pos);
    const tip = chevron.reduce((best, pixel) => (Math.abs(pixel.y) < Math.abs(best.y) ? pixel : best));
    expect(tip.x).toBeLessThan(0);
    await drawBody(page, { ...ZONE, field: { flow: vec(-9, 0) } });
    expect(marksNear(await takeAlphas(page), ZONE.pos)).toEqual([]);
  });

  it('fills the sensor tiles of a grid with no seam, as it does a body', async () => {
    const page = await openCanvas();
    await drawBody(page, { ...ZONE, field: { density: 1 } });
    const water = await colourAt(page, 100, 100);
    await takeAlphas(page);
    await page.evaluate(() => {
      const world = new carom.World();
      world.addTileGrid({ tileSize: 50, tiles: [[2, 2, 1]], kinds: { 2: { sensor: true } }, field: { density: 1 } });
      carom.draw(context, world);
    });
    expect(await colourAt(page, 25, 25)).toEqual(water);
    const alphaAt = await takeAlphas(page);
    expect([...new Set(range(100).map((x) => alphaAt(x, 25))), alphaAt(125, 25)]).toEqual([water[3], 255]);
  });

  it('is read only for a body that has a sensor in view', async () => {
    const reads = await (await openCanvas()).evaluate((zone) => {
      const world = new carom.World();
      world.add({ ...zone, id: 'pool', field: { density: 1 } });
      world.add({ ...zone, pos: { x: 900, y: 0 }, field: { density: 1 } });
      world.add({ ...zone, sensor: false });
      world.addTileGrid({ tileSize: 50, tiles: [[1]] });
      const reads: string[] = [];
      for (const body of world.bodies) Object.defineProperty(body, 'field', { get: () => void reads.push(body.id) });
      carom.draw(context, world);
      return reads;
    }, ZONE);
    expect(reads).toEqual(['pool']);
  });

  it('looks the same in a mirror, as does a breakable body', async () => {
    const [direct, mirrored] = await (await openCanvas()).evaluate(
      async ({ zone, size }) => {
        const world = new carom.World();
        world.add({ ...zone, field: { density: 1, drag: 1, flow: { x: 5, y: 0 }, pull: 3 } });
        world.add({ type: 'static', pos: zone.pos, radius: 30, breakImpulse: 5 });
        const { port1, port2 } = new MessageChannel();
        carom.share(world, port1);
        const view = carom.mirror(port2);
        while (view.bodies.length === 0) await new Promise((resolve) => setTimeout(resolve));
        return [world, view].map((scene) => {
          const fresh = new OffscreenCanvas(size, size).getContext('2d');
          carom.draw(fresh, scene);
          return fresh.getImageData(0, 0, size, size).data.reduce((hash, byte) => (31 * hash + byte) | 0, 0);
        });
      },
      { zone: ZONE, size: SIZE },
    );
    expect(direct).not.toBe(0);
    expect(mirrored).toBe(direct);
  });
});

describe('draw', { timeout: PATIENCE }, () => {
  it('perforates the edge of a breakable body', async () => {
    const page = await openCanvas();
    for (const outline of [{ width: 100, height: 100 }, { radius: 50 }]) {
      const lightPixels: number[] = [];
      for (const breakImpulse of [undefined, 5]) {
        await drawBody(page, { type: 'static', pos: vec(100, 100), breakImpulse, ...outline });
        lightPixels.push(
          await page.evaluate((size) => {
            const { data } = context.getImageData(0, 0, size, size);
            context.reset();
            return data.filter((red, i) => i % 4 === 0 && red > 170 && data[i + 3] > 100).length;
          }, SIZE),
        );
      }
      expect(lightPixels[0]).toBe(0);
      expect(lightPixels[1]).toBeGreaterThan(100);
    }
  });

  /** Between two specks, at (50, 150) and (150, 150). A gear couples their hinges. */
  async function drawJoint(page: Page, def: Partial<JointDef>) {
    await page.evaluate((def) => {
      const world = new carom.World();
      const [a, b] = [50, 150].map((x) => world.add({ pos: { x, y: 150 }, radius: 1 }));
      const hinges = () => [a, b].map((a) => world.addJoint({ type: 'revolute', a, anchor: a.pos }));
      const ends = def.type === 'gear' ? { joints: hinges() } : def.type === 'pulley' ? { a, b } : { a };
      world.addJoint({ ...def, ...ends } as JointDef);
      carom.draw(context, world);
    }, def);
    return takeAlphas(page);
  }

  it('runs the rope of a pulley over its wheels, and not straight across', async () => {
    const ends = { anchorA: vec(50, 150), anchorB: vec(150, 150), overA: vec(50, 50), overB: vec(150, 50) };
    const alphaAt = await drawJoint(await openCanvas(), { type: 'pulley', ...ends });
    const rope = [alphaAt(50, 100), alphaAt(100, 50), alphaAt(150, 100)];
    expect([rope, alphaAt(46, 50), alphaAt(153, 50), alphaAt(100, 150)]).toEqual([[255, 255, 255], 255, 255, 0]);
  });

  it('gives a gear two cogs and a dashed line', async () => {
    const alphaAt = await drawJoint(await openCanvas(), { type: 'gear', ratio: 2 });
    expect([alphaAt(50, 146), alphaAt(150, 146)]).toEqual([255, 255]);
    expect(new Set(range(60).map((i) => alphaAt(70 + i, 150) > 0))).toEqual(new Set([true, false]));
  });

  it('marks the target of a motor joint, and no place for one that only brakes', async () => {
    const page = await openCanvas();
    const brake = { type: 'motor', maxForce: 1, maxTorque: 1 } as const;
    const driven = await drawJoint(page, { ...brake, target: { pos: vec(100, 50), angle: 0 } });
    expect([driven(92, 50), driven(100, 42)]).toEqual([255, 255]);
    const braked = await drawJoint(page, brake);
    expect([braked(92, 50), braked(42, 150), braked(50, 150) > 200]).toEqual([0, 0, true]);
  });

  it('gives a winch a drum, which a rod lacks', async () => {
    const page = await openCanvas();
    const rod = { type: 'distance', anchorA: vec(50, 150), anchorB: vec(50, 50) } as const;
    const winch = await drawJoint(page, { ...rod, limits: { min: 0, max: 150 }, motor: { speed: 5 } });
    expect([winch(45, 50) > 200, (await drawJoint(page, rod))(45, 50)]).toEqual([true, 0]);
  });
});
