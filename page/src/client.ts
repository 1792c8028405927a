// `client.js`, which loads with every page. It points the overlay at Redline, shows the pill, and passes
// Redline's tasks to `measure.js`.

import { Actions } from "./client/actions";
import { Api } from "./client/api";
import { Connection } from "./client/connection";
import { watchSends } from "./client/failed-sends";
import { recordHistory } from "./client/history";
import { onPageChange } from "./client/page-changes";
import { watchShownPasswords } from "./client/passwords";
import { Reporter } from "./client/report";
import { TaskLoader } from "./client/task-loader";
import { skipCanvasForDialogs } from "./dialogs/canvas";
import { shieldDialogs } from "./dialogs/shield";
import { stayAboveModals } from "./dialogs/top-layer";
import { FRAME_NAME } from "./globals";
import { overlayConfig, randomId } from "./overlay-config";
import { Pill } from "./pill/view";

function start(script: HTMLScriptElement): void {
  window.__REDLINE__ = { shownPasswords: watchShownPasswords() };
  // Behind an https dev server, it has a path too.
  const origin = script.src.replace(/\/v1\/client\.js.*/, "");
  const config = overlayConfig();
  config.bootstrapUrl ??= origin;

  const pageId = randomId();
  const api = new Api(origin, config);
  const post = (route: string, body: unknown): Promise<Response> => api.call(route, body);
  const tasks = new TaskLoader({ origin, pageId, history: recordHistory(), post }, script.nonce);
  const reporter = new Reporter(api, pageId);
  const pill = new Pill(new Actions(api, tasks));
  const connection = new Connection(api, pageId, {
    onOpen: () => reporter.reportAgain(),
    onMessage: (message) => ("task" in message ? tasks.run(message) : pill.showState(message)),
    onTrouble: (isRunning) => pill.showTrouble(isRunning),
  });

  shieldDialogs();
  skipCanvasForDialogs();
  stayAboveModals();
  watchSends(origin, (status) => pill.showSend(status));
  onPageChange(() => {
    pill.followPage();
    reporter.report();
  });
  // Another page of this tab may have reported since.
  addEventListener("focus", () => reporter.reportAgain());
  connection.start();
}

const script = document.currentScript;
if (!window.__REDLINE__ && window.name !== FRAME_NAME && script instanceof HTMLScriptElement) start(script);
