// Adding many members at once: a pasted list, and a preview of what the server makes of it.

import { request } from "../api.js";
import { fill, h, refill } from "../dom.js";
import { button } from "../ui/controls.js";
import { explain, toast } from "../ui/notices.js";
import { t } from "../wording.js";
import { checkRow, form, labelled } from "./forms.js";
import { openSheet } from "./parts.js";

/** @import { ClubFeed } from "./feed.js" */

const TYPING_MS = 300;
const ADDED_AT_FIRST = ["new", "similar"];

/** @type {(pasted: PastedName, limit: number) => string | false} */
function noteOn({ status, like }, limit) {
  const name = like ?? "";
  if (status === "heading") return t("club.list.heading");
  if (status === "member") return t("club.list.member");
  if (status === "repeated") return t("club.list.repeated");
  if (status === "similar") return t("club.list.similar", { name });
  return status === "too_long" && t("club.list.too_long", { limit });
}

/** @param {PastedName} pasted */
const isDuplicate = ({ status }) => status === "member" || status === "repeated";

/**
 * @param {ClubFeed} feed
 * @param {Catalog} catalog
 */
function showList(feed, catalog) {
  const { dialog, body } = openSheet(t("club.list.title"));
  const text = h("textarea", { rows: 5, dir: "auto", required: true, spellcheck: "false", oninput: onInput });
  const summary = h("div", { class: "stack tight", role: "status" });
  const preview = h("div", { class: "stack tight club-preview" });
  /** @type {PastedList} */
  let list = { names: [], columns: [], room: 0 };
  /** @type {number[] | undefined} */
  let columns;
  /** The ticks that have been changed, by name. @type {Map<string, boolean>} */
  const ticks = new Map();
  let [timer, asked, shown] = [0, 0, 0];

  const canBeAdded = (/** @type {PastedName} */ each) => !isDuplicate(each) && each.status !== "too_long";
  const isTicked = (/** @type {PastedName} */ each) =>
    canBeAdded(each) && (ticks.get(each.name) ?? ADDED_AT_FIRST.includes(each.status));
  const chosen = () => list.names.filter(isTicked).map(({ name }) => name);

  function onInput() {
    columns = undefined;
    asked++;
    clearTimeout(timer);
    timer = setTimeout(look, TYPING_MS);
  }

  async function look() {
    clearTimeout(timer);
    const ask = ++asked;
    try {
      const json = { text: text.value, columns };
      const answer = await request(`internal/clubs/${feed.id}/list/preview`, { json, token: feed.token });
      if (ask !== asked) return;
      [list, shown] = [answer, ask];
      render();
    } catch (error) {
      if (ask !== asked) return;
      fill(preview);
      fill(summary, h("p", { class: "problem" }, explain(error)));
    }
  }

  function summarise() {
    const [count, duplicates] = [chosen().length, list.names.filter(isDuplicate).length];
    const tooLong = list.names.some(({ status }) => status === "too_long");
    fill(
      summary,
      text.value.trim() && h("p", { class: "total" }, t("club.list.count", { count })),
      duplicates > 0 && h("p", { class: "problem" }, t("club.list.duplicates", { count: duplicates })),
      tooLong && h("p", { class: "problem" }, t("club.list.some_too_long")),
      count > list.room && h("p", { class: "problem" }, t("club.list.room", { room: list.room })),
    );
  }

  /** @type {(each: PastedName) => HTMLElement} */
  function nameRow(each) {
    const note = noteOn(each, catalog.limits.name_length);
    const words = h("span", {}, h("bdi", {}, each.name), note && h("small", {}, note));
    const onTick = (/** @type {boolean} */ on) => {
      ticks.set(each.name, on);
      summarise();
    };
    return checkRow([words], isTicked(each), onTick, {
      disabled: !canBeAdded(each),
      "data-status": each.status,
    });
  }

  /** @type {(column: PastedColumn, index: number) => HTMLElement | false} */
  function columnRow({ sample, is_used }, index) {
    const onTick = (/** @type {boolean} */ on) => {
      const used = columns ?? list.columns.flatMap((each, at) => (each.is_used ? [at] : []));
      columns = on ? [...used, index] : used.filter((at) => at !== index);
      look();
    };
    const props = { "data-key": `column-${index}` };
    return sample !== "" && checkRow([h("span", {}, h("bdi", {}, sample))], is_used, onTick, props);
  }

  function render() {
    /** @type {(legend: string, rows: (HTMLElement | false)[]) => HTMLElement} */
    const group = (legend, rows) => h("fieldset", { class: "checks" }, h("legend", {}, legend), rows);
    // What needs a look comes first, or it would be far below the fold of a phone.
    const names = [...list.names].sort((a, b) => Number(a.status === "new") - Number(b.status === "new"));
    refill(
      preview,
      list.columns.filter(({ sample }) => sample).length > 1 &&
        group(t("club.list.columns"), list.columns.map(columnRow)),
      names.length > 0 && group(t("club.list.preview"), names.map(nameRow)),
    );
    summarise();
  }

  async function add() {
    // Nothing is added that has not been shown.
    if (shown !== asked) return look();
    const [names, before] = [chosen(), feed.view.standings.length];
    if (!names.length) throw new Error(t("club.list.none"));
    await feed.send("list", { json: { names } });
    dialog.close();
    toast(t("club.list.done", { count: Math.max(0, feed.view.standings.length - before) }));
  }

  const fields = [labelled(t("club.list.names"), text), summary, preview];
  fill(body, h("p", {}, t("club.list.help")), form(fields, t("club.add.action"), add, "primary stays"));
}

/**
 * @param {ClubFeed} feed
 * @param {Catalog} catalog
 */
export const listButton = (feed, catalog) =>
  button(t("club.list.title"), () => showList(feed, catalog), { icon: "list", "data-key": "list" });
