/** The worker's own timers bypass the ones that keep a program alive. */
const schedule = setTimeout;

/** Gives a function that has `action` run after a delay, unless a run is due already. */
export function later(action: () => void): (milliseconds: number) => void {
  let isDue = false;
  return (milliseconds) => {
    if (isDue) return;
    isDue = true;
    schedule(() => {
      isDue = false;
      action();
    }, milliseconds);
  };
}
