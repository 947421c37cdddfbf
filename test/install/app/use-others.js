import { draw } from 'carom/canvas';
import { loadLdtk, loadTiled } from 'carom/levels';
import { usePhysics } from 'carom/react';
import { mirror, share } from 'carom/worker';

export const run = () => [draw, loadLdtk, loadTiled, usePhysics, mirror, share].map((each) => typeof each);
