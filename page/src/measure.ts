// `measure.js`, which loads on first use. It pins the element of each edit, and checks resolved edits.

import type { Client } from "./globals";
import { Checker } from "./measure/checker";
import { pinEdit } from "./pin/pin";
import { Previews } from "./preview/previews";
import type { PinAnswer, Task } from "./protocol";

function startTasks(client: Client): (task: Task) => void {
  const previews = new Previews();
  const checker = new Checker(client, previews);
  return (task) => {
    if (task.task === "check") return checker.add(task.checks, task.open);
    const answer: PinAnswer = { id: task.edit.id, pin: pinEdit(task.edit, client.history, previews) };
    // An edit with no pin is still checked, by its selector.
    client.post("pin", answer).catch(() => {});
  };
}

if (window.__REDLINE__) window.__REDLINE__.startTasks = startTasks;
