import { outcome } from './smoke.js';
import { run } from './use-carom.js';

outcome(run).then((result) => postMessage(result));
