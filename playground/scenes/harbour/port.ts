import { type Body, type Joint, type Rope, type Vec2, World } from 'carom';
import { at } from '../../maths.js';
import { addBlock, openTop } from '../kit.js';
import { Crane } from './crane.js';

export const AREA = { x: 0, y: 0, width: 1100, height: 600 };
export const SURFACE = 370;
export const SEABED = 570;
export const QUAY = { x: 0, y: 330, width: 250, height: 270 };
const CURRENT = 40;
export const BARGE_HULL = [
  at(-115, -32),
  at(-107, -32),
  at(-105, -20),
  at(105, -20),
  at(107, -32),
  at(115, -32),
  at(96, 22),
  at(-96, 22),
];
export const YACHT_HULL = [at(-78, -20), at(66, -16), at(56, 8), at(20, 17), at(-36, 15)];
export const KEEL = [at(-16, 14), at(18, 14), at(16, 52), at(0, 52)];
export const MAST_TOP = at(-8, -175);
const CRATE = 38;

export class Port {
  readonly world = new World({ bounds: openTop({ ...AREA, height: SEABED }), layers: ['cargo'] });
  readonly crane = new Crane(this.world);
  readonly water = this.world.add({
    type: 'static',
    sensor: true,
    pos: at(AREA.width / 2, (SURFACE + AREA.height) / 2),
    width: AREA.width,
    height: AREA.height - SURFACE,
    field: { density: 1, drag: 2.5, flow: at(CURRENT, 0) },
  });
  readonly barge = this.world.add({ pos: at(410, SURFACE - 6), vertices: BARGE_HULL, density: 0.3, friction: 0.9 });
  // The weight of its keel rights it from any angle.
  readonly yacht = this.world.add({
    pos: at(760, SURFACE),
    shapes: [
      { type: 'polygon', vertices: YACHT_HULL, density: 0.22 },
      { type: 'polygon', vertices: KEEL, density: 2.2 },
      { type: 'capsule', from: at(MAST_TOP.x, -18), to: MAST_TOP, radius: 2, density: 0.08 },
    ],
  });
  readonly buoy = this.world.add({
    pos: at(960, SURFACE - 4),
    radius: 24,
    density: 0.25,
    localCenterOfMass: at(0, 12),
  });
  readonly buoyRope: Rope;
  readonly moorings: Joint[];
  readonly cargo: Body[];

  constructor() {
    addBlock(this.world, QUAY.x, QUAY.y, QUAY.width, QUAY.height);
    const ends = { from: at(930, SEABED - 14), fromBody: 'world', to: this.buoy.toWorld(at(0, 24)) } as const;
    this.buoyRope = this.world.addRope({ ...ends, toBody: this.buoy, length: 195, links: 14, density: 1.6 });
    this.moorings = [
      this.#moor(this.barge, at(-111, -30), at(QUAY.width - 10, QUAY.y - 8), 75),
      this.#moor(this.yacht, at(-70, -14), at(600, SEABED - 8), 235),
    ];
    const onQuay = [at(128, 0), at(170, 0), at(212, 0), at(170, 1)].map(({ x, y }) =>
      at(x, QUAY.y - CRATE * (y + 0.5)),
    );
    const aboard = [-44, 0].map((x) => this.barge.toWorld(at(x + 22, -20 - CRATE / 2)));
    this.cargo = [...onQuay, ...aboard].map((pos) =>
      this.world.add({ pos, width: CRATE, height: CRATE, density: 0.6, friction: 0.9, layer: 'cargo' }),
    );
  }

  /** The speed of the water, away from the quay. */
  get current(): number {
    return this.water.field?.flow?.x ?? 0;
  }

  turnTide(): void {
    this.water.field = { ...this.water.field, flow: at(-this.current, 0) };
  }

  /** The crates that lie on the barge, or on its other crates. */
  get aboard(): number {
    const stowed = new Set([this.barge]);
    const onDeck = (body: Body) => this.cargo.includes(body) && this.barge.toLocal(body.pos).y < -20;
    for (const body of stowed) for (const other of body.touching().filter(onDeck)) stowed.add(other);
    return stowed.size - 1;
  }

  #moor(boat: Body, cleat: Vec2, anchorB: Vec2, max: number): Joint {
    const limits = { min: 0, max };
    return this.world.addJoint({ type: 'distance', a: boat, anchorA: boat.toWorld(cleat), anchorB, limits });
  }
}
