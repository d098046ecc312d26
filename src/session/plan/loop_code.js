// An Emscripten library for loop_code.c. js/engine/load.ts supplies the function.
/* global addToLibrary */
addToLibrary({ host_run_loop: "Module['runLoop']" });
