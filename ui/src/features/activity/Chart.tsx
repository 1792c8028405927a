import type { ReactNode } from "react";
import type { Bar, Period } from "../../api/types";
import { count } from "../../components/words";

const TIME = new Intl.DateTimeFormat(undefined, { timeStyle: "short" });
const DATE_AND_TIME = new Intl.DateTimeFormat(undefined, { dateStyle: "medium", timeStyle: "short" });

type Props = { bars: Bar[]; period: Period; stretch: string };

export function Chart({ bars, period, stretch }: Props): ReactNode {
  const total = (key: "calls" | "errors"): number => bars.reduce((sum, bar) => sum + bar[key], 0);
  const peak = Math.max(...bars.map(({ calls }) => calls));
  const format = period === "month" ? DATE_AND_TIME : TIME;
  const part = (calls: number, outcome: string): ReactNode =>
    calls > 0 && <span data-outcome={outcome} style={{ height: `${(100 * calls) / peak}%` }} />;
  return (
    <section className="section down chart" aria-label="Calls over time">
      <p className="across">
        <strong>{count(total("calls"), "call")}</strong>
        <span className="grow" data-outcome={total("errors") > 0 ? "error" : "none"}>
          {count(total("errors"), "error")}
        </span>
        <span className="small">peak {peak.toLocaleString("en")}</span>
      </p>
      <div className="bars" role="img" aria-label={`Calls in the last ${stretch}`}>
        {bars.map(({ from, calls, errors }, place) => (
          <div
            key={place}
            title={`From ${format.format(new Date(from))}: ${count(calls, "call")}, ${count(errors, "error")}`}
          >
            {part(errors, "error")}
            {part(calls - errors, "ok")}
          </div>
        ))}
      </div>
      <p className="across small">
        <span className="grow">{period === "hour" ? "1 hour" : stretch} ago</span>
        now
      </p>
    </section>
  );
}
