// `measure.js`, which loads on first use. It pins the element of each edit, checks resolved edits, and takes pictures.

import { CaptureQueue } from "./capture/queue";
import { stillAsked, stillBefore } from "./capture/subjects";
import { after } from "./frame/clock";
import type { Client, Tasks } from "./globals";
import { Checker } from "./measure/checker";
import { locateShown } from "./pin/locator";
import { Outline } from "./pin/outline";
import { pinEdit } from "./pin/pin";
import { Previews } from "./preview/previews";
import type { Edit, PinAnswer } from "./protocol";

function startTasks(client: Client): Tasks {
  const previews = new Previews();
  const captures = new CaptureQueue(client);
  const checker = new Checker(client, previews, captures);

  function pin(edit: Edit, wantsPictures: boolean): void {
    const pinned = pinEdit(edit, client.history, previews);
    const answer: PinAnswer = { id: edit.id, pin: pinned?.pin ?? null, trail: pinned?.trail };
    // An edit with no pin is still checked, by its selector.
    client.post("pin", answer).catch(() => {});
    if (!pinned || !wantsPictures) return;
    const { element, former, pin } = pinned;
    // The pin is on its way by then.
    after(0, () => {
      captures.add(
        { id: edit.id, role: "before", check: null },
        stillBefore(edit, element, former, previews),
        pin.scene,
      );
      captures.add({ id: edit.id, role: "asked", check: null }, stillAsked(edit, element), pin.scene);
    });
  }

  return {
    run: (task) => (task.task === "check" ? checker.add(task) : pin(task.edit, task.wantsPictures)),
    find: (id, locator) => previews.elementOf(id) ?? locateShown(locator, new Outline(document)),
    takeBack: (id, open) => previews.clear(id, open, false),
  };
}

if (window.__REDLINE__) window.__REDLINE__.startTasks = startTasks;
