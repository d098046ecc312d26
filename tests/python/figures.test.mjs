// The files that the built-in Matplotlib writes. programs/pyplot.py compares its numbers with Matplotlib's.
import assert from 'node:assert/strict';
import { spawnSync } from 'node:child_process';
import { mkdtempSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { after, test } from 'node:test';
import { fileURLToPath } from 'node:url';
import { decode } from 'fast-png';

const PROGRAM = `
import matplotlib.pyplot as plt

plt.plot([0, 1], label="<b>&{a}")
plt.title("</svg><script>alert(1)</script>\\x00")
plt.legend()
plt.quiver([0], [0])
plt.savefig("text.svg")
plt.savefig("other.pdf")
plt.show()

def whole(name, draw):
    axes = plt.figure(figsize=(2, 1)).add_axes([0, 0, 1, 1])
    draw(axes)
    axes.axis("off")
    plt.savefig(name)

whole("image", lambda axes: axes.imshow([[0, 1], [1, 1]], cmap="bwr", aspect="auto"))
whole("mesh", lambda axes: axes.pcolormesh([[1, 1], [0, 1]], cmap="bwr"))
whole("contours", lambda axes: axes.contourf([[1, 2], [0, 1]], levels=[0, 0.9, 2], colors=["b", "r"]))
whole("bars", lambda axes: axes.bar([0, 0, 1], [2, 1, 2], width=1, color=["b", "r", "r"]))
`;

const folder = mkdtempSync(join(tmpdir(), 'figures-'));
after(() => rmSync(folder, { recursive: true }));
writeFileSync(join(folder, 'draw.py'), PROGRAM);
const cli = fileURLToPath(new URL('../../dist/cli.js', import.meta.url));
const run = spawnSync(process.execPath, [cli, 'python', 'draw.py'], { cwd: folder, encoding: 'utf8' });
const read = (name, encoding) => readFileSync(join(folder, name), encoding);

test('show prints nothing, and what is not drawn or written is named', () => {
  assert.equal(run.status, 0, run.stderr);
  assert.equal(run.stdout, '');
  assert.match(run.stderr, /does not draw 'quiver'/);
  assert.match(run.stderr, /cannot write PDF here, and wrote other\.svg/);
  assert.match(read('other.svg', 'utf8'), /^<svg width="640" height="480"/);
});

test("a program's text stays text", () => {
  const svg = read('text.svg', 'utf8');
  assert.ok(svg.includes('&lt;/svg&gt;&lt;script&gt;') && svg.includes('&lt;b&gt;&amp;{a}'));
  assert.ok(!svg.includes('<script') && !svg.includes('\0'));
});

for (const name of ['image', 'mesh', 'contours', 'bars']) {
  test(`${name}: only the upper left quarter is blue`, () => {
    const { width, height, channels, data } = decode(read(`${name}.png`));
    const colorAt = ([x, y]) =>
      data
        .subarray((y * width + x) * channels)
        .slice(0, 3)
        .join();
    assert.deepEqual([width, height], [200, 100]);
    const quarters = [
      [50, 25],
      [150, 25],
      [50, 75],
      [150, 75],
    ];
    assert.deepEqual(quarters.map(colorAt), ['0,0,255', '255,0,0', '255,0,0', '255,0,0']);
  });
}
