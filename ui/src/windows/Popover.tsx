import { useQuery } from "@tanstack/react-query";
import { startTransition, Suspense, useDeferredValue, useEffect, useState, type ReactNode } from "react";
import { api } from "../api/commands";
import { useVisit, type Visit } from "../api/live";
import type { StatusFilter } from "../api/types";
import { Screen } from "../components/Screen";
import { ActionBar } from "../features/actions/ActionBar";
import { complain, undo } from "../features/actions/actions";
import { Confirmation } from "../features/actions/Confirmation";
import { Activity } from "../features/activity/Activity";
import { CopyConfig } from "../features/config/CopyConfig";
import { AgentStatus } from "../features/connection/AgentStatus";
import { Checklist } from "../features/connection/Checklist";
import { LinkFolder } from "../features/connection/LinkFolder";
import { NoticeBar, Notices } from "../features/connection/Notices";
import { Projects } from "../features/connection/Projects";
import { Trouble } from "../features/connection/Trouble";
import { useIntents } from "../features/keys/useIntents";
import { Review } from "../features/review/Review";
import { Settings } from "../features/settings/Settings";
import { FirstPaint } from "./FirstPaint";
import "./popover.css";
import { useWindowHeight } from "./useWindowHeight";

type Place = { name: "review" | "settings" | "connections" | "activity" } | { name: "link"; origin: string };

export function Popover(): ReactNode {
  // Deferred, so that the last showing stays until the next has loaded.
  const visit = useDeferredValue(useVisit());
  return (
    <div className="popover" style={{ maxHeight: visit?.maxHeight }} ref={useWindowHeight()}>
      <Suspense>{visit && <Contents visit={visit} />}</Suspense>
    </div>
  );
}

function Contents({ visit }: { visit: Visit }): ReactNode {
  const [chosen, choose] = useState<Place & { visit: number }>();
  // Each showing starts afresh, but a half-filled link form waits while the user looks up the folder.
  const isKept = chosen?.visit === visit.number || (chosen?.name === "link" && visit.view === "review");
  const place: Place = chosen && isKept ? chosen : { name: visit.view };
  function go(next: Place): void {
    complain();
    startTransition(() => choose({ ...next, visit: visit.number }));
  }
  const toReview = (): void => go({ name: "review" });
  const toSettings = (): void => go({ name: "settings" });
  const toActivity = (): void => go({ name: "activity" });
  const toConnections = (): void => go({ name: "connections" });
  const toLink = (origin: string): void => go({ name: "link", origin });

  const [tab, setTab] = useState<{ filter: StatusFilter; visit: number }>();

  const { data: condition } = useQuery({ queryKey: ["condition"], queryFn: () => api.condition() });
  const running = condition?.type === "running" ? condition : undefined;
  const { data: overview, isPending } = useQuery({
    queryKey: ["overview"],
    queryFn: () => api.overview(),
    enabled: running !== undefined,
  });

  useEffect(() => complain(visit.problem), [visit]);
  useIntents({
    activity: toActivity,
    settings: toSettings,
    quit: () => void api.quit(),
    undo: () => void undo(),
  });

  const checklist = overview && running && (
    <Checklist {...running} overview={overview} onSetUp={toSettings}>
      <Projects projects={overview.projects} />
    </Checklist>
  );
  return (
    <>
      {place.name === "settings" ? (
        <Settings port={running?.port} allowed={overview?.allowed ?? []} onBack={toReview} />
      ) : condition && condition.type !== "running" ? (
        <Trouble condition={condition} />
      ) : place.name === "link" ? (
        <LinkFolder
          page={overview?.unlinked.find(({ origin }) => origin === place.origin)}
          onBack={toReview}
        />
      ) : place.name === "activity" ? (
        <Activity onBack={toReview} />
      ) : place.name === "connections" ? (
        <Screen title="Connections" onBack={toReview}>
          {overview && <Notices overview={overview} onLink={toLink} />}
          {checklist}
        </Screen>
      ) : (
        !isPending && (
          <Review
            key={visit.number}
            visit={visit.number}
            overview={overview}
            filter={tab?.visit === visit.number ? tab.filter : "open"}
            onFilter={(filter) => setTab({ filter, visit: visit.number })}
            whenEmpty={checklist}
            notices={overview && <NoticeBar overview={overview} onLink={toLink} onShowAll={toConnections} />}
            onActivity={toActivity}
            onSettings={toSettings}
          />
        )
      )}
      <ActionBar />
      <footer className="footer">
        <Confirmation>{overview && <AgentStatus overview={overview} onClick={toConnections} />}</Confirmation>
        <CopyConfig />
      </footer>
      <FirstPaint />
    </>
  );
}
