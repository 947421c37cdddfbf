// The current Rapier crate, built to WebAssembly with SIMD.

import { loadCompiled } from './common/compiled.mjs';
import { refuseRods } from './common/rapier.mjs';

export const load = () => loadCompiled('rapier-wasm', { label: 'rapier2d 0.36.1, WebAssembly SIMD', peer: true, unsupported: refuseRods });
