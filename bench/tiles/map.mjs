// A map of closed rooms, all alike, each with a hill of slopes and two one-way ledges.

export const TILE = 16;
export const [SOLID, RISING, FALLING, ONE_WAY] = [1, 2, 3, 4];

const ROOM = [
  '####################',
  '#                   ',
  '#                   ',
  '#                   ',
  '#                   ',
  '#                   ',
  '#                   ',
  '#                   ',
  '# ---    /##\\   --- ',
  '#       /####\\      ',
].map((row) => [...row].map((sign) => ' #/\\-'.indexOf(sign)));

export const [ROOM_COLUMNS, ROOM_ROWS] = [ROOM[0].length, ROOM.length];

const corners = (...points) => ({ vertices: points.map(([x, y]) => ({ x, y })) });
const KINDS = {
  [RISING]: corners([0, 1], [1, 0], [1, 1]),
  [FALLING]: corners([0, 0], [1, 1], [0, 1]),
  [ONE_WAY]: { oneWay: true },
};

const cell = (column, row) => ROOM[row % ROOM_ROWS][column % ROOM_COLUMNS];

/**
 * The definition of a square grid in plain arrays. Its middle is the world's origin and the corner of a room, so that
 * bodies near it meet the same tiles at the same coordinates on a grid of any size.
 */
export function gridDef(size) {
  const tiles = Array.from({ length: size }, (_, row) =>
    Array.from({ length: size }, (_, column) => cell(column, row)),
  );
  return { pos: { x: (-size / 2) * TILE, y: (-size / 2) * TILE }, tileSize: TILE, tiles, kinds: KINDS };
}

/** A point in the `index`th room of a block about the origin, `across` rooms wide and `down` high; `x` and `y` are in cells. */
export const inRoom = (index, across, down, x, y) => ({
  x: (((index % across) - Math.floor(across / 2)) * ROOM_COLUMNS + x) * TILE,
  y: ((Math.floor(index / across) - Math.floor(down / 2)) * ROOM_ROWS + y) * TILE,
});

const roomOf = ({ x, y }) => `${Math.floor(x / TILE / ROOM_COLUMNS)} ${Math.floor(y / TILE / ROOM_ROWS)}`;

function isInRock({ x, y }) {
  const wrap = (value, period) => ((value % period) + period) % period;
  const [u, v] = [wrap(x / TILE, ROOM_COLUMNS), wrap(y / TILE, ROOM_ROWS)];
  const value = cell(Math.floor(u), Math.floor(v));
  return value === SOLID || (value === RISING && (u % 1) + (v % 1) > 1) || (value === FALLING && v % 1 > u % 1);
}

/** Every body is in the room that it started in, and none has its centre in a solid tile or a slope. */
export const keptByTiles = (bodies, starts) => [
  { name: 'left their rooms', value: bodies.filter(({ pos }, i) => roomOf(pos) !== roomOf(starts[i])).length, max: 0 },
  { name: 'inside a tile', value: bodies.filter(({ pos }) => isInRock(pos)).length, max: 0 },
];
