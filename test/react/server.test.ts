import { expect, onTestFinished, test, vi } from 'vitest';
import { loadKit, VERSIONS } from './support.js';

test.each(VERSIONS)('on a server, React %i renders without a world, a DOM or a warning', async (version) => {
  const { React, renderToString, usePhysics } = await loadKit(version);
  const spies = [vi.spyOn(console, 'error'), vi.spyOn(WebAssembly, 'Module'), vi.spyOn(globalThis, 'setTimeout')];
  onTestFinished(() => void vi.restoreAllMocks());
  function Game() {
    const { bodiesRef, worldRef } = usePhysics([{ id: 'ball', radius: 10 }]);
    return React.createElement('p', null, `${bodiesRef.current.length} ${worldRef.current}`);
  }
  expect(renderToString(React.createElement(Game))).toBe('<p>0 null</p>');
  for (const spy of spies) expect(spy).not.toHaveBeenCalled();
});
