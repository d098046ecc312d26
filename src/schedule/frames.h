// Runs a schedule that holds version 1's control flow: Switch, Merge, Enter, Exit and NextIteration.
#pragma once

#include "schedule/session_state.h"

// `slots` holds the feeds, and has room for the inputs of one step after its last slot. It gets the fetches.
bool frames_run(Session *session, const Schedule *schedule, const RunRequest *request, Tensor **slots);
