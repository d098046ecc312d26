// The worker and its program have blob: addresses, against which nothing resolves. This lends them the page's.

/** Makes a relative address mean what it would in a script of the page. */
export function resolveAddressesFrom(page: string): void {
  const resolved = (address: unknown): unknown =>
    typeof address === 'string' && URL.canParse(address, page) ? new URL(address, page).href : address;
  const withFirstResolved = ([first, ...rest]: unknown[]): unknown[] => [resolved(first), ...rest];
  globalThis.fetch = new Proxy(fetch, {
    apply: (target, _self, args) => Reflect.apply(target, globalThis, withFirstResolved(args)) as unknown,
  });
  globalThis.Request = new Proxy(Request, {
    construct: (target, args, made) => Reflect.construct(target, withFirstResolved(args), made) as Request,
  });
  XMLHttpRequest.prototype.open = new Proxy(Reflect.get(XMLHttpRequest.prototype, 'open'), {
    apply: (target, self, [method, ...args]: unknown[]) =>
      Reflect.apply(target, self, [method, ...withFirstResolved(args)]) as unknown,
  });
}
