// Projects from before LDtk 1.0, whose format changed with most releases.

import { CaromError, show } from '../../error.js';
import type { Entry } from '../files/entry.js';

/** What is missing or strange in an old project is down to its age. Any other error stays as it is. */
export function blameAge(project: Entry, cause: unknown): unknown {
  const version = project.get('jsonVersion');
  const isOld = typeof version === 'string' && version.startsWith('0.');
  if (!isOld || !(cause instanceof CaromError) || cause.code !== 'bad-file') return cause;
  const advice = `the project is of LDtk version ${show(version)}, so open and save it in 1.0 or later`;
  return new CaromError('unsupported', `${cause.message}; ${advice}`, { cause });
}
