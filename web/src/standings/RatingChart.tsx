import type { RatingOnDay } from "../protocol";

const [WIDTH, HEIGHT, LEFT, EDGE] = [400, 150, 40, 12];
const FIRST_RATING = 1200;
const DAY = new Intl.DateTimeFormat(undefined, { dateStyle: "medium", timeZone: "UTC" });
const dayText = (day: number) => DAY.format(day * 86_400_000);

export function RatingChart({ history }: { history: RatingOnDay[] }) {
  const [first, last] = [history[0], history.at(-1)];
  if (!first || !last) return null;
  const values = [FIRST_RATING, ...history.map(({ value }) => value)];
  const low = Math.floor((Math.min(...values) - 1) / 50) * 50;
  const high = Math.ceil((Math.max(...values) + 1) / 50) * 50;
  const x = (day: number) =>
    LEFT +
    (WIDTH - LEFT - EDGE) * (last.day > first.day ? (day - first.day) / (last.day - first.day) : 1);
  const y = (value: number) => EDGE + ((HEIGHT - 3 * EDGE) * (high - value)) / (high - low);
  return (
    <svg className="chart" viewBox={`0 0 ${WIDTH} ${HEIGHT}`} role="img">
      <title>{`Rating: ${first.value} on ${dayText(first.day)}, ${last.value} on ${dayText(last.day)}`}</title>
      {[low, (low + high) / 2, high].map((value) => (
        <g key={value}>
          <line x1={LEFT} x2={WIDTH} y1={y(value)} y2={y(value)} />
          <text y={y(value) + 4}>{value}</text>
        </g>
      ))}
      <polyline points={history.map(({ day, value }) => `${x(day)},${y(value)}`).join(" ")} />
      <circle cx={x(last.day)} cy={y(last.value)} r={4} />
      {last.day > first.day && (
        <text x={LEFT} y={HEIGHT - 4}>
          {dayText(first.day)}
        </text>
      )}
      <text x={WIDTH} y={HEIGHT - 4} textAnchor="end">
        {dayText(last.day)}
      </text>
    </svg>
  );
}
