// Python's arithmetic operators, as methods. Their nodes are named after the operator, not the op.
import { context } from '../../runtime/context.js';
import { keywordMethods } from '../../tensor/keywords.js';
import { defineOperator, Operand, type Tensor, type TensorLike } from '../../tensor/operand.js';
import { add, divide, multiply, pow, subtract } from './arithmetic.js';
import { negative } from './unary.js';

declare module '../../tensor/operand.js' {
  interface Operand {
    /** Python's `a + b`. */
    add(other: TensorLike | { other: TensorLike }): Tensor;
    /** Python's `a - b`. */
    sub(other: TensorLike | { other: TensorLike }): Tensor;
    /** Python's `a * b`. */
    mul(other: TensorLike | { other: TensorLike }): Tensor;
    /** Python's `a / b`. */
    div(other: TensorLike | { other: TensorLike }): Tensor;
    /** Python's `a ** b`. */
    pow(other: TensorLike | { other: TensorLike }): Tensor;
    /** Python's `-a`. */
    neg(): Tensor;
  }
}

/** An eager call has no node, and a debugger would take this name for one that the program gave. */
const nodeName = (name: string): string | undefined => (context.graph ? name : undefined);

defineOperator('add', (self, other: TensorLike) => add(self, other, nodeName('add')));
defineOperator('sub', (self, other: TensorLike) => subtract(self, other, nodeName('sub')));
defineOperator('mul', (self, other: TensorLike) => multiply(self, other, nodeName('mul')));
defineOperator('div', (self, other: TensorLike) => divide(self, other));
defineOperator('pow', (self, other: TensorLike) => pow(self, other, nodeName('pow')));
defineOperator('neg', (self) => negative(self));

keywordMethods(Operand, 'add(other)', 'sub(other)', 'mul(other)', 'div(other)', 'pow(other)');
