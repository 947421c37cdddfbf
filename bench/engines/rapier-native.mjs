// The current Rapier crate, built for this processor.

import { loadCompiled } from './common/compiled.mjs';
import { refuseRods } from './common/rapier.mjs';

export const load = () => loadCompiled('rapier-native', { label: 'rapier2d 0.36.1, native, one thread', peer: true, unsupported: refuseRods });
