// What the driver of a compiled engine exports, be it C or Rust, WebAssembly or native. It holds one world at a time.
// Every call takes an array of floats and its length. engines/common/compiled.mjs is the caller, and lays out the scene.

#pragma once

typedef void Call(float *data, int length);

Call sim_build;           // Replaces the world with the scene in `data`.
Call sim_step;            // A profiled carom adds the milliseconds of each phase to `data`.
Call sim_read_poses;      // Writes x, y, angle at 3 * index, for at least the bodies that moved.
Call sim_read_velocities; // Writes vx, vy, w of every body.
Call sim_apply_force;     // Takes index, fx, fy.
Call sim_cast_rays;       // Takes x, y, dx, dy of each ray, and writes the fraction of ray i, or -1, at i.
Call sim_dispose;

// Memory for WebAssembly's caller to pass arrays in. It is never freed.
float *sim_allocate(int length);
