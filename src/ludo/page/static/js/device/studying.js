// Has Python work on a game's review while it has nothing else to do. Nothing that it finds is shown here.

import { request } from "../api.js";
import { wait } from "../settings.js";
import { engine } from "./engine.js";

/** How long to stand back for a roll, a bot's move or a hint. */
const GIVE_WAY_MS = 60;

/** It never starts Python or a download itself. */
const canStudy = () =>
  engine.condition.state === "ready" && ["ready", "unkept"].includes(engine.condition.offline);

/** @param {import("../game/session.js").Session} session */
export function studyWhileIdle(session) {
  const { id, signal } = session;
  const isOver = () => session.view.room.status === "over";
  if (isOver()) return;
  let [isWorking, studied] = [false, -1];
  /** @type {string | undefined} */
  let record;

  /** Whether there is more to do. At the end it asks for the review itself, which is then stored. */
  async function step() {
    if (!isOver()) {
      record = undefined;
      return (await request(`games/${id}/study`, { json: {} })).more;
    }
    record ??= await request(`games/${id}/record`);
    return "done" in (await request("internal/review", { body: record }));
  }

  async function work() {
    if (isWorking) return;
    isWorking = true;
    while (!signal.aborted && canStudy() && session.view.history.length && studied !== session.view.seq) {
      const { seq } = session.view;
      if (engine.isAwaited) await wait(GIVE_WAY_MS);
      // After a failure, the review will do the work when it is asked for.
      else if (!(await step().catch(() => false))) studied = seq;
    }
    isWorking = false;
  }

  engine.addEventListener("change", work, { signal });
  session.watch(work);
}
