import { chances, type Evaluation, type Judged } from "./review";

interface Props {
  evaluations: Evaluation[];
  judged: Judged[];
  plies: number;
  shown: number;
  onShow: (plies: number) => void;
}

/** White's winning chances through the game. The move list has the same facts for a keyboard. */
export function Graph({ evaluations, judged, plies, shown, onShow }: Props) {
  const x = (ply: number) => (300 * ply) / Math.max(1, plies);
  const ys = evaluations.map((evaluation) => 0.6 * chances(evaluation, "black"));
  return (
    <svg
      className="graph"
      viewBox="0 0 300 60"
      role="img"
      aria-label="White’s winning chances, move by move"
      onPointerDown={({ clientX, currentTarget }) => {
        const { left, width } = currentTarget.getBoundingClientRect();
        onShow(Math.round(((clientX - left) / width) * plies));
      }}
    >
      <polygon
        points={`0,60 ${ys.map((y, ply) => `${x(ply)},${y}`).join(" ")} ${x(Math.max(0, ys.length - 1))},60`}
      />
      <line x2={300} y1={30} y2={30} />
      <line className="now" x1={x(shown)} x2={x(shown)} y2={60} />
      {judged.map(
        ({ ply, fault }) =>
          fault && (
            <circle key={ply} cx={x(ply + 1)} cy={ys[ply + 1]} r={3} data-fault={fault.name} />
          ),
      )}
    </svg>
  );
}
