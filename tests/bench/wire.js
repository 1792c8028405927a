// Clients that cost almost nothing, and readings from /proc.

import assert from "node:assert/strict";
import { once } from "node:events";
import { readdirSync, readFileSync } from "node:fs";
import { connect } from "node:net";
import { setTimeout } from "node:timers/promises";
import { initialize, request } from "../support/rpc.js";
import { memoryMb } from "../support/world.js";

export const median = (values) => values.toSorted((a, b) => a - b)[values.length >> 1];

export async function timed(work) {
  const started = performance.now();
  await work();
  return performance.now() - started;
}

/** Each subject's median. They take turns, so that a busy moment falls on all of them. */
export async function inTurns(subjects, rounds, measure) {
  const results = subjects.map(() => []);
  for (let round = 0; round < rounds; round++) {
    for (const [place, subject] of subjects.entries()) results[place].push(await measure(subject, round));
  }
  return results.map(median);
}

export async function medianOf(count, measure) {
  return (await inTurns([null], count, (_, round) => measure(round)))[0];
}

/** Writes `input`, and gives the last piece read once `lines` have come back. */
export function exchange(child, input, lines = 1) {
  return new Promise((done) => {
    child.stdout.on("data", function count(chunk) {
      for (let at = chunk.indexOf(10); at >= 0; at = chunk.indexOf(10, at + 1)) lines--;
      if (lines > 0) return;
      child.stdout.off("data", count);
      done(chunk);
    });
    child.stdin.write(input);
  });
}

export async function handshake(child) {
  await exchange(child, `${initialize(0)}\n`);
  const lines = [request(undefined, "notifications/initialized"), request(1, "tools/list"), ""];
  assert.match(String(await exchange(child, lines.join("\n"))), /inputSchema/);
  return child;
}

export function httpRequest(path, headers, body) {
  const text = body ? JSON.stringify(body) : "";
  const all = { host: "127.0.0.1", "content-type": "application/json", ...headers };
  const lines = Object.entries({ ...all, "content-length": Buffer.byteLength(text) }).map((pair) =>
    pair.join(": "),
  );
  return Buffer.from([`${body ? "POST" : "GET"} ${path} HTTP/1.1`, ...lines, "", text].join("\r\n"));
}

/** One kept-alive connection, for ready-made requests whose answer comes in one piece. */
export async function httpClient(port) {
  const socket = connect({ port, host: "127.0.0.1", noDelay: true });
  await once(socket, "connect");
  let answered;
  socket.on("data", (answer) => answered(answer)).on("error", () => {});
  return {
    close: () => socket.destroy(),
    async send(bytes) {
      socket.write(bytes);
      const answer = await new Promise((resolve) => (answered = resolve));
      if (answer.latin1Slice(0, 11) !== "HTTP/1.1 20") assert.fail(String(answer));
      return answer;
    },
  };
}

/** The milliseconds in which 16 clients get all their answers. */
export async function sendAll(port, requests) {
  const clients = await Promise.all(Array.from({ length: 16 }, () => httpClient(port)));
  let next = 0;
  const sendSome = async (client) => {
    while (next < requests.length) await client.send(requests[next++]);
    client.close();
  };
  return timed(() => Promise.all(clients.map(sendSome)));
}

export const residentMb = (child) => memoryMb(child);
export const peakMb = (child) => memoryMb(child, "VmHWM");

function overThreads({ pid }, read) {
  const threads = readdirSync(`/proc/${pid}/task`).map((thread) => `/proc/${pid}/task/${thread}`);
  return threads.reduce((sum, thread) => sum + read(thread), 0);
}

export const processorMs = (child) =>
  overThreads(child, (thread) => parseInt(readFileSync(`${thread}/schedstat`, "utf8")) / 1e6);
export const wakeUps = (child) =>
  overThreads(child, (thread) =>
    Number(readFileSync(`${thread}/status`, "utf8").match(/\nvoluntary_ctxt_switches:\s*(\d+)/)[1]),
  );

/** Returns once the process has finished its background work. */
export async function rested(child) {
  const ticks = () =>
    readFileSync(`/proc/${child.pid}/stat`, "utf8").split(") ")[1].split(" ", 13).slice(11).join();
  for (let before; before !== ticks();) {
    before = ticks();
    await setTimeout(200);
  }
}
