// The figures as Markdown tables, and as a chart.

const rounded = (value) => Number(value.toPrecision(value < 10 ? 2 : 3)).toLocaleString("en");
const amount = (value, unit) => `${rounded(value)} ${unit}`.trim();
const marked = (text, isMet) => (isMet ? text : `${text} (missed)`);
const MAX_GROWTH = 1.5;

export class Report {
  #tables = new Map();
  #bars = [];

  #add(heads, cells) {
    const key = heads.join(" | ");
    this.#tables.set(key, [...(this.#tables.get(key) ?? []), cells.join(" | ")]);
    console.error(cells.join("  "));
  }

  ratio(work, unit, [own, peer, floor], target) {
    const times = unit === "a second" ? own / peer : peer / own;
    if (target) this.#bars.push({ work, unit, own, peer, times });
    const goal = target ? marked(`${target}×`, times >= target) : "";
    this.#add(
      ["Work", "Redline", "Peer", "Better by", "Target", "`cat`"],
      [
        work,
        amount(own, unit),
        amount(peer, unit),
        `**${rounded(times)}×**`,
        goal,
        floor ? amount(floor, unit) : "",
      ],
    );
  }

  figure(work, value, unit, most) {
    const goal = most ? marked(amount(most, unit), value <= most) : "";
    this.#add(["Work", "Figure", "Target, at most"], [work, amount(value, unit), goal]);
  }

  growth(work, unit, sizes, values) {
    const most = Math.max(...values.slice(1)) / values[0];
    this.#add(
      ["Stored annotations", ...sizes.map(rounded), `Growth, at most ${MAX_GROWTH}×`],
      [work, ...values.map((value) => amount(value, unit)), marked(`${rounded(most)}×`, most <= MAX_GROWTH)],
    );
  }

  markdown() {
    const table = ([heads, rows]) => [
      `| ${heads} |`,
      `|${heads.replace(/[^|]+/g, "---")}|`,
      ...rows.map((row) => `| ${row} |`),
    ];
    return [...this.#tables].map((entry) => table(entry).join("\n")).join("\n\n");
  }

  /** A pair of bars for each target, to one scale within the pair. */
  chart() {
    const pair = ({ work, unit, own, peer, times }, place) => {
      const top = 52 + 44 * place;
      const bar = (value, y, kind) => {
        const width = Math.max(2, (280 * value) / Math.max(own, peer)).toFixed(1);
        return `<rect class="${kind}" x="372" y="${y}" width="${width}" height="13" rx="2"/>
          <text class="faint" x="${378 + Number(width)}" y="${y + 11}">${amount(value, unit)}</text>`;
      };
      return `<text x="16" y="${top + 19}">${work.replaceAll("`", "")}</text>
        <text class="times" x="360" y="${top + 19}">${rounded(times)}×</text>${bar(own, top, "own")}${bar(peer, top + 15, "peer")}`;
    };
    const height = 56 + 44 * this.#bars.length;
    return `<svg xmlns="http://www.w3.org/2000/svg" width="770" height="${height}" font-family="system-ui, sans-serif" font-size="13">
      <style>
        svg { --back: #fff; --ink: #1c1c1f; --faint: #5f5f66; --peer: #b9b9c0 }
        @media (prefers-color-scheme: dark) { svg { --back: #1c1c1f; --ink: #f2f2f4; --faint: #b0b0b8; --peer: #606068 } }
        text { fill: var(--ink) } .faint { fill: var(--faint); font-size: 12px } .times { font-weight: 700; text-anchor: end }
        .own { fill: #e5333f } .peer { fill: var(--peer) }
      </style>
      <rect width="100%" height="100%" rx="8" style="fill: var(--back)"/>
      <rect class="own" x="372" y="16" width="13" height="13" rx="2"/><text x="391" y="27">Redline</text>
      <rect class="peer" x="456" y="16" width="13" height="13" rx="2"/><text x="475" y="27">agentation-mcp, or mcpbridge-wrapper</text>
      ${this.#bars.map(pair).join("\n")}
    </svg>\n`.replace(/\n +/g, "\n");
  }
}
