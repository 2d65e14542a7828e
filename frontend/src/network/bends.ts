/** Lines bow aside where a straight one would hide another, or seem to end at the wrong gene. */
import type { Line, Node } from "./scene";

const APART = 26;
/** In a denser picture, no bow would find a free way. */
const MOST_DODGING = 200;

export function bend(lines: Line[], nodes: Node[]) {
  const groups = new Map<number, Line[]>();
  for (const line of lines) {
    const [a, b] = line.ends;
    const key = Math.min(a, b) * 2 ** 15 + Math.max(a, b);
    if (!groups.get(key)?.push(line)) groups.set(key, [line]);
  }
  const byGene = new Map(nodes.map((node) => [node.gene, node]));
  for (const group of groups.values()) {
    const [from, to] = group[0]!.ends;
    const clear =
      lines.length > MOST_DODGING ? 0 : dodge(byGene.get(from)!, byGene.get(to)!, nodes);
    if (!clear && group.length < 2) continue;
    group.forEach((line, index) => {
      line.bend =
        (line.ends[0] === from ? 1 : -1) * (clear + APART * (index - (group.length - 1) / 2));
    });
  }
}

/** The slightest bow that passes through no other gene. */
function dodge(from: Node, to: Node, nodes: Node[]) {
  const [dx, dy] = [to.at[0] - from.at[0], to.at[1] - from.at[1]];
  const length = Math.hypot(dx, dy);
  const between = nodes.flatMap((node) => {
    const [x, y] = [node.at[0] - from.at[0], node.at[1] - from.at[1]];
    const share = (x * dx + y * dy) / length ** 2;
    const inside = node !== from && node !== to && share > 0 && share < 1;
    return inside ? [{ share, aside: (y * dx - x * dy) / length, reach: node.size / 2 + 3 }] : [];
  });
  const passes = (bow: number) =>
    between.every(
      ({ share, aside, reach }) => Math.abs(2 * share * (1 - share) * bow - aside) > reach,
    );
  return [0, 24, -24, 48, -48, 72, -72].find(passes) ?? 0;
}
