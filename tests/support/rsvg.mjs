// An exported drawing, rendered by librsvg, which has none of the page's styles.
import assert from 'node:assert/strict';
import { execFileSync } from 'node:child_process';

const PAPER = { light: [255, 255, 255], dark: [20, 23, 28] };

const render = (svg) =>
  `data:image/png;base64,${execFileSync('rsvg-convert', { input: svg }).toString('base64')}`;

/** In the page: the first picture's corner, and the share of its levels that are far from the second's. */
async function compare(urls) {
  const [ours, theirs] = await Promise.all(
    urls.map(async (src) => {
      const image = Object.assign(new Image(), { src });
      await image.decode();
      const context = new OffscreenCanvas(image.width, image.height).getContext('2d');
      context.drawImage(image, 0, 0);
      return context.getImageData(0, 0, image.width, image.height).data;
    }),
  );
  const far = ours.filter((level, i) => !(Math.abs(level - theirs[i]) < 96));
  return { corner: [...ours.slice(0, 3)], different: far.length / ours.length };
}

function exportIn(theme) {
  document.documentElement.dataset.theme = theme;
  return document.querySelector('#workbench').shadowRoot.querySelector('graph-view').toSVG();
}

/** The graph of the playground in `page` must look in rsvg-convert as it does in the browser, in both themes. */
export async function assertExportRenders(page) {
  for (const [theme, paper] of Object.entries(PAPER)) {
    const svg = await page.evaluate(exportIn, theme);
    assert.doesNotMatch(svg, /var\(|light-dark|color-mix|color\(/);
    const picture = render(svg);
    const inBrowser = `data:image/svg+xml,${encodeURIComponent(svg)}`;
    const { corner, different } = await page.evaluate(compare, [picture, inBrowser]);
    assert.deepEqual(corner, paper);
    assert.ok(different < 0.02, `${different} of the ${theme} picture differs`);
    for (const part of [/<text.*?<\/text>/g, /<path[^>]*>/g])
      assert.ok(render(svg.replace(part, '')) !== picture, `${part} leaves no mark`);
  }
}
