import { World } from 'carom';
import { smoke } from './smoke.js';

export const run = () => smoke({ World });
