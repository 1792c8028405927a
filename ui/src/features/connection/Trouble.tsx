import { Hourglass, TriangleAlert } from "lucide-react";
import type { ReactNode } from "react";
import type { Condition } from "../../api/app-types";
import { api, sentence } from "../../api/commands";
import { EmptyState } from "../../components/EmptyState";
import { attempt } from "../actions/actions";
import { useIntents } from "../keys/useIntents";
import { PortField } from "./PortField";

async function retry(): Promise<void> {
  if (!(await api.retry())) throw new Error("Redline tried again and still cannot start.");
}

/** Why the server is not running, and the ways to start it. */
export function Trouble({ condition }: { condition: Exclude<Condition, { type: "running" }> }): ReactNode {
  useIntents({ back: () => void api.hide() });
  if (condition.type === "starting") return <EmptyState icon={Hourglass} title="Starting…" />;
  return (
    <EmptyState icon={TriangleAlert} title="Redline is not running" isTrouble>
      <p className="cause">{sentence(condition.message)}</p>
      <div className="across">
        {condition.type === "portRefused" && <PortField />}
        <button className="button primary" onClick={() => void attempt(retry())}>
          Retry
        </button>
      </div>
    </EmptyState>
  );
}
