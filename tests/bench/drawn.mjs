/** Runs in a page as it opens. `drawnAt` is then the time of the frame that first shows a graph and a value. */
export function watchForDrawing() {
  globalThis.drawnAt = new Promise((resolve) => {
    requestAnimationFrame(function check() {
      const bench = document.querySelector('#workbench')?.shadowRoot;
      const hasGraph = bench?.querySelector('graph-view')?.shadowRoot?.querySelector('svg text');
      if (hasGraph && bench.querySelector('.inspector[data-showing]'))
        setTimeout(() => resolve(performance.now()));
      else requestAnimationFrame(check);
    });
  });
}
