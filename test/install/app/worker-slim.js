import { outcome } from './smoke.js';
import { run } from './use-slim.js';

outcome(run).then((result) => postMessage(result));
