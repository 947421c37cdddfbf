// Everything that the tests need from one version of React, as the entry of a bundle.

export { World } from 'carom';
export { usePhysics } from 'carom/react';
export * as React from 'react';
export { flushSync } from 'react-dom';
export { createRoot, hydrateRoot } from 'react-dom/client';
export { renderToString } from 'react-dom/server';
export { strictModeLifetime } from './lifetime.js';
