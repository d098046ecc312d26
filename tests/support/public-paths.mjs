/** Each name in the library, such as `math.add: add`, with its function's or class's own name. Runs in pages too. */
export function publicPaths(namespace, prefix = '') {
  return Object.keys(namespace)
    .sort()
    .flatMap((key) => {
      const value = namespace[key];
      if (value && typeof value === 'object') return publicPaths(value, `${prefix}${key}.`);
      const isNamed = typeof value === 'function' && (value.signature || /^class\b/.test(String(value)));
      return `${prefix}${key}: ${isNamed ? value.name : typeof value}`;
    });
}
