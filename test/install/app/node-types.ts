// Checked with Node's types, and without the DOM's.

import { MessageChannel, Worker } from 'node:worker_threads';
import { init, World } from 'carom';
import { mirror, share } from 'carom/worker';

await init(new URL('file:///carom.wasm'));
share(new World(), new MessageChannel().port1);
mirror(new Worker('./physics.js'));
