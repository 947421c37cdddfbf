export type * from './body.js';
export type * from './events.js';
export type * from './geometry.js';
export type * from './joint.js';
export type * from './rigs.js';
export type * from './shape.js';
export type * from './soft-body.js';
export type * from './world.js';
