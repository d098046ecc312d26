// The C functions that the facade calls, each with its name in JavaScript. bindings.cpp and layout.h define
// the two macros and include this list.

// Every eager op calls these, and embind's invokers would add a third to a tiny op's time. The Makefile
// exports them directly, so an integer that one returns is signed.
DIRECT(apply_op, applyOp)
DIRECT(release, release)
DIRECT(tensor_hold, hold)
DIRECT(tensor_drop, drop)

BIND(allocate_bytes, allocate)
BIND(free, free)
BIND(retain, retain)
BIND(error_address, errorAddress)
BIND(error_problem, errorProblem)
BIND(error_place, errorPlace)
BIND(error_reason, errorReason)
BIND(error_op_type, errorOpType)
BIND(error_node, errorNode)
BIND(error_was_running, errorWasRunning)
BIND(results_address, resultsAddress)
BIND(buffer_total_bytes, bufferBytes)
BIND(buffer_held_bytes, heldBytesAddress)

BIND(parallel_configure, configureThreads)
BIND(parallel_ready_workers, readyThreads)

BIND(make_tensor, makeTensor)
BIND(declare_tensor, declareTensor)
BIND(tensor_view, viewTensor)
BIND(make_variable, makeVariable)
BIND(make_string, makeString)
BIND(seal_tensor, sealTensor)
BIND(tensor_cast, castTensor)
BIND(tensor_share, shareElements)
BIND(tensor_allocate, allocateElements)
BIND(tensor_identity, tensorIdentity)
BIND(set_tensor_identity, setTensorIdentity)
BIND(print_tensor, printTensor)

BIND(op_find, findOp)
BIND(op_at, opAt)

BIND(graph_new, makeGraph)
BIND(graph_find, findNode)
BIND(graph_set_controls, setControls)
BIND(refine_shape, refineShape)
BIND(graph_close_loop, closeLoop)
BIND(allow_any_name, allowAnyName)
BIND(enter_scope, enterScope)
BIND(leave_scope, leaveScope)
BIND(current_scope, currentScope)

BIND(tape_new, makeTape)
BIND(tape_watch, watch)
BIND(tape_start, startTape)
BIND(tape_stop, stopTape)
BIND(tape_reset, resetTape)
BIND(differentiate, differentiate)

BIND(function_new, makeFunction)
BIND(capture_variable, captureVariable)
BIND(call_function, callFunction)

BIND(session_new, makeSession)
BIND(run_session, runSession)
BIND(session_profile, profileSession)
BIND(use_plans, usePlans)
BIND(use_winograd, useWinograd)
