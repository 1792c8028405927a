import { Activity as Pulse, TriangleAlert } from "lucide-react";
import { startTransition, useState, type ReactNode } from "react";
import { api } from "../../api/commands";
import { CALLS_QUERY, useLoaded } from "../../api/live";
import type { Period, ToolCall, ToolFigures } from "../../api/types";
import { Age } from "../../components/Age";
import { EmptyState } from "../../components/EmptyState";
import { Screen } from "../../components/Screen";
import { Section } from "../../components/Section";
import { Segments } from "../../components/Segments";
import { duration } from "../../components/words";
import "./activity.css";
import { Chart } from "./Chart";

const PERIODS: { value: Period; label: string }[] = [
  { value: "hour", label: "Hour" },
  { value: "day", label: "Day" },
  { value: "month", label: "Month" },
];
const STRETCH: Record<Period, string> = { hour: "hour", day: "24 hours", month: "30 days" };

export function Activity({ onBack }: { onBack: () => void }): ReactNode {
  const [period, setPeriod] = useState<Period>("hour");
  const { data, problem } = useLoaded([CALLS_QUERY, period], () => api.activity({ period }));
  const choose = (next: Period): void => startTransition(() => setPeriod(next));
  const periods = (
    <div className="periods">
      <Segments label="Period" options={PERIODS} value={period} onChange={choose} />
    </div>
  );
  return (
    <Screen title="Activity" aside={periods} onBack={onBack}>
      {!data ? (
        <EmptyState icon={TriangleAlert} title="The history cannot be read" isTrouble>
          <p>{problem}</p>
        </EmptyState>
      ) : data.tools.length === 0 ? (
        <EmptyState icon={Pulse} title={`No calls in the last ${STRETCH[period]}`}>
          <p>Calls to Redline’s tools and to wrapped servers show here.</p>
        </EmptyState>
      ) : (
        <>
          <Chart bars={data.bars} period={period} stretch={STRETCH[period]} />
          <Tools tools={data.tools} />
          <Recent calls={data.recent} />
        </>
      )}
    </Screen>
  );
}

/** The name of an unknown tool is counted too, so there may be very many. */
const MAX_TOOLS = 50;

function Tools({ tools }: { tools: ToolFigures[] }): ReactNode {
  const shown = tools.slice(0, MAX_TOOLS);
  return (
    <section className="section" aria-label="Tools">
      {[...new Set(shown.map(({ server }) => server))].map((server) => (
        <table key={server} className="figures">
          <thead>
            <tr className="small">
              <th className="one-line" title={server}>
                {server}
              </th>
              <th>Calls</th>
              <th>Errors</th>
              <th title="Half of the calls took no longer">p50</th>
              <th title="19 in 20 calls took no longer">p95</th>
            </tr>
          </thead>
          <tbody>
            {shown
              .filter((figures) => figures.server === server)
              .map(({ tool, calls, errors, p50Ms, p95Ms }) => (
                <tr key={tool}>
                  <th scope="row" className="one-line" title={tool}>
                    {tool}
                  </th>
                  <td>{calls.toLocaleString("en")}</td>
                  <td data-outcome={errors > 0 ? "error" : "none"}>{errors.toLocaleString("en")}</td>
                  <td>{duration(p50Ms)}</td>
                  <td>{duration(p95Ms)}</td>
                </tr>
              ))}
          </tbody>
        </table>
      ))}
      {tools.length > MAX_TOOLS && (
        <p className="small">
          <code>redline stats</code> has the other {tools.length - MAX_TOOLS}.
        </p>
      )}
    </section>
  );
}

function Recent({ calls }: { calls: ToolCall[] }): ReactNode {
  return (
    <Section title="Recent calls">
      <ol className="recent-calls">
        {calls.map(({ time, server, client, tool, durationMs, outcome }, place) => (
          <li key={place} className="across">
            <span className="one-line grow" title={`${client} called ${tool} of ${server}`}>
              <bdi>{tool}</bdi> <bdi className="small">{client}</bdi>
            </span>
            {outcome !== "ok" && (
              <span className="small" data-outcome={outcome}>
                {outcome}
              </span>
            )}
            <span>{duration(durationMs)}</span>
            <Age of={time} />
          </li>
        ))}
      </ol>
    </Section>
  );
}
