// Makes a native driver a Node addon, so that it runs the same scenes, timing and checks as every other engine.

#include "driver.h"
#include <node_api.h>

static napi_value forward(napi_env env, napi_callback_info info) {
  size_t count = 1, length = 0;
  napi_value array;
  void *call, *data = NULL;
  napi_get_cb_info(env, info, &count, &array, NULL, &call);
  if (count > 0) napi_get_typedarray_info(env, array, NULL, &length, &data, NULL, NULL);
  ((Call *)call)(data, (int)length);
  return NULL;
}

#define METHOD(name) {#name, NULL, forward, NULL, NULL, NULL, napi_enumerable, (void *)name}

NAPI_MODULE_INIT() {
  const napi_property_descriptor methods[] = {
      METHOD(sim_build),       METHOD(sim_step),      METHOD(sim_read_poses), METHOD(sim_read_velocities),
      METHOD(sim_apply_force), METHOD(sim_cast_rays), METHOD(sim_dispose),
  };
  napi_define_properties(env, exports, sizeof methods / sizeof *methods, methods);
  return exports;
}
