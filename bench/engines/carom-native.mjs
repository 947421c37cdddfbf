// carom's crate, built for this processor.

import { loadCompiled } from './common/compiled.mjs';

export const load = () => loadCompiled('carom-native', { label: 'carom, native' });
