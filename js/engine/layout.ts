// The core's struct offsets, constants and function types. `make` writes them from src/bindings/layout.h.
export * from '../../build/generated/boundary.js';
