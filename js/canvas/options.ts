import { CaromError, invalid } from '../error.js';

export interface DrawOptions {
  /** Shows pins, rods and springs. Default true. */
  joints?: boolean;
  /** Marks each contact's point and normal. */
  contacts?: boolean;
  /** Outlines each body's bounding box. */
  aabbs?: boolean;
}

const KEYS = ['joints', 'contacts', 'aabbs'];

/** The engine's own checks are not used, because they would bring the engine into this entry's bundle. */
export function checkOptions(options: DrawOptions): void {
  if (typeof options !== 'object' || options === null) throw invalid('draw', 'options', 'an object', options);
  for (const [key, value] of Object.entries(options)) {
    if (!KEYS.includes(key)) {
      throw new CaromError('unknown-option', `draw: unknown option "${key}"; the options are ${KEYS.join(', ')}`);
    }
    if (value !== undefined && typeof value !== 'boolean') throw invalid('draw', key, 'true or false', value);
  }
}

/** For a mirror, which has nothing to draw for any of the options. */
export function refuseOverlays(options: DrawOptions): void {
  const key = KEYS.find((key) => options[key as keyof DrawOptions]);
  if (key) throw new CaromError('unsupported', `draw: ${key} cannot be true for a mirror, which has only the bodies`);
}
