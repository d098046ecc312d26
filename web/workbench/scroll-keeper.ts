// Where the console is scrolled to, as its lines come and go.
const END = Infinity;
/** This near the end counts as at it. */
const SLACK = 24;

export class ScrollKeeper {
  /** Where the reader last scrolled to. It outlasts the lines, so that the next run shows the same part. */
  #chosen: number | undefined;
  /** Where this class last left the box. Any other position is the reader's doing. */
  #left = 0;
  #isFollowing = false;
  #mustShowEnd = false;
  #isDue = false;

  constructor(private readonly box: HTMLElement) {}

  #noticeReader(): void {
    const { scrollTop, clientHeight, scrollHeight } = this.box;
    if (scrollTop === this.#left) return;
    this.#left = scrollTop;
    this.#chosen = scrollTop > 0 && scrollTop + clientHeight >= scrollHeight - SLACK ? END : scrollTop;
    this.#mustShowEnd = false;
  }

  /** Call it before the lines change. Measures once a frame. */
  keep(): void {
    if (this.#isDue) return;
    this.#noticeReader();
    this.#isDue = true;
    requestAnimationFrame(() => {
      this.#isDue = false;
      const wanted = this.#mustShowEnd ? END : (this.#chosen ?? (this.#isFollowing ? END : 0));
      // Setting it needlessly would halt a scroll that the reader has under way.
      if (wanted === this.#left) return;
      this.box.scrollTop = Math.min(wanted, this.box.scrollHeight);
      this.#left = this.box.scrollTop;
    });
  }

  /** Stays at the end from now on, unless the reader has chosen a place. */
  follow(): void {
    this.keep();
    this.#isFollowing = true;
  }

  /** Goes to the end for this run, without forgetting the reader's place. */
  showEnd(): void {
    this.keep();
    this.#mustShowEnd = true;
  }

  /** Call it before the box is emptied. */
  restart(): void {
    if (!this.#isDue) this.#noticeReader();
    this.#left = 0;
    this.#isFollowing = this.#mustShowEnd = false;
  }

  forget(): void {
    this.#chosen = undefined;
  }
}
