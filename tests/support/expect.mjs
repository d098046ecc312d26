import assert from 'node:assert/strict';
import * as tf from 'tensorscope';

/** The nested values of a tensor, a variable or a fetched array. */
export const list = (value) => (value.numpy ? value.numpy() : value).tolist();

/** Asserts that `action` throws this class of tf.errors, with a message that matches. */
export function refuses(action, pattern, kind = 'InvalidArgumentError') {
  assert.throws(action, (error) => {
    assert.ok(error instanceof tf.errors[kind], `wanted ${kind}, got ${error.stack}`);
    assert.match(error.message, pattern);
    return true;
  });
}

/** A test body that builds a graph of its own, and is given a session on it. */
export const inGraph = (body) => () =>
  new tf.Graph().asDefault((graph) => void body(new tf.compat.v1.Session(), graph));
