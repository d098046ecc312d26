// Results as a Markdown table. `names` are the engines, ours first; `times` holds ms per call by name.

export const line = (cells) => `| ${cells.join(' | ')} |`;
export const head = (titles) => `${line(titles)}\n${line(titles.map((_, i) => (i ? '--:' : '---')))}`;

// The fastest peer's time over ours, or null where no peer ran.
function speedup([ours, ...peers], times) {
  const rivals = peers.filter((name) => name in times).map((name) => times[name]);
  return rivals.length ? Math.min(...rivals) / times[ours] : null;
}

export const tableHead = (set, names) =>
  head([`${set}, ms per call`, ...names, 'speedup over the fastest peer']);

export function tableRow(title, names, times) {
  const best = Math.min(...Object.values(times));
  const cell = (ms) => (ms === best ? `**${ms.toPrecision(3)}**` : (ms?.toPrecision(3) ?? ''));
  const ratio = speedup(names, times);
  return line([title, ...names.map((name) => cell(times[name])), ratio ? `${ratio.toFixed(2)}x` : '']);
}

export function tableFoot(names, allTimes) {
  const ratios = allTimes.map((times) => speedup(names, times)).filter(Boolean);
  if (!ratios.length) return '';
  const mean = Math.exp(ratios.reduce((sum, ratio) => sum + Math.log(ratio), 0) / ratios.length);
  return `${line(['geometric mean', ...names.map(() => ''), `**${mean.toFixed(2)}x**`])}\n`;
}
