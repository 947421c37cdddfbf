// The newest Box2D, built from its C source to WebAssembly with SIMD.

import { loadCompiled } from './common/compiled.mjs';

export const load = () => loadCompiled('box2d-wasm', { label: 'Box2D from boxdd-sys 0.6.0, WebAssembly SIMD', peer: true });
