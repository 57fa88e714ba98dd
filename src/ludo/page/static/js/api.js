// Requests to the server, or to the in-browser backend of the static site.

import { keys, recall } from "./storage.js";
import { onlyInEnglish, t, withWording } from "./wording.js";

export class ApiError extends Error {
  /**
   * @param {string} message a sentence fit to show
   * @param {string} code the server's code, or "offline" when it did not answer
   * @param {Record<string, any>} values those of the server's refusal
   */
  constructor(message, code, values = {}) {
    super(message);
    this.code = code;
    this.values = values;
  }
}

/**
 * @param {unknown} error
 * @param {string[]} codes
 */
export const hasCode = (error, ...codes) => error instanceof ApiError && codes.includes(error.code);

/** Whether this is the static site, in which this device keeps the games and rolls the dice. */
export const isOnDevice = "site" in document.documentElement.dataset;

/** Whether this page is on the machine that runs the server. */
export const isOnServer = /^(localhost|.*\.localhost|127(\.\d+){3}|0\.0\.0\.0|\[::1?\])$/.test(
  location.hostname,
);

function offlineSentence() {
  if (isOnServer) return t("common.offline.own_server");
  return navigator.onLine ? t("common.offline") : t("common.offline.device");
}

/** Long enough to send or fetch the longest record. */
const TIMEOUT_MS = 60_000;
/** The routes whose answers may wait for one of the server's workers. */
const ANALYSIS = /^internal\/(games\/[^/]+\/)?(review|records|replay|hint|chances)\b/;
/** Longer than the server's own limits on an analysis, so that the page never gives up first. */
const ANALYSIS_TIMEOUT_MS = 25 * 60_000;
/** For a small request that a player is waiting on. */
export const BRIEF_MS = 15_000;

/**
 * @typedef {object} RequestOptions
 * @property {object} [json] a JSON body
 * @property {Blob | string} [body] a raw body
 * @property {string | null} [token]
 * @property {string} [method] POST when there is a body, else GET
 * @property {string} [key] an Idempotency-Key
 * @property {string} [createKey]
 * @property {number} [timeout] in milliseconds
 * @typedef {{answer?: any, refusal?: any}} Reply
 */

/**
 * The backend that hosts the games. The static site replaces the server with its own.
 * @typedef {object} Backend
 * @property {(path: string, method: string, payload: Blob | string | undefined, options: RequestOptions) => Promise<Reply>} send
 * @property {import("./game/socket.js").Follow} [follow] in place of the server's socket
 */

/** @type {Backend} */
export const backend = { send: sendToServer };

/**
 * @param {string} path under /api/
 * @param {RequestOptions} options
 * @returns {Promise<any>} the answer's JSON, or else its text
 */
export async function request(path, options = {}) {
  const payload = options.json ? JSON.stringify(options.json) : options.body;
  const method = options.method ?? (payload === undefined ? "GET" : "POST");
  const reply = await backend.send(path, method, payload, options);
  if ("answer" in reply) return reply.answer;
  const { code = "offline", values } = reply.refusal;
  throw new ApiError(await wordsFor(reply.refusal), code, values);
}

/**
 * @param {string} path
 * @param {string} method
 * @param {Blob | string | undefined} body
 * @param {RequestOptions} options
 * @returns {Promise<Reply>}
 */
async function sendToServer(path, method, body, { json, token, key, createKey, timeout }) {
  const headers = new Headers();
  if (json) headers.set("Content-Type", "application/json");
  if (token) headers.set("Authorization", `Bearer ${token}`);
  const passes = /^(internal\/)?games\//.test(path) && tokensFor(/games\/(\w+)/.exec(path)?.[1]);
  if (passes) headers.set("Ludo-Tokens", passes);
  if (key) headers.set("Idempotency-Key", key);
  if (createKey) headers.set("Ludo-Create-Key", createKey);
  try {
    const response = await fetch(`api/${path}`, {
      method,
      headers,
      body,
      signal: AbortSignal.timeout(timeout ?? (ANALYSIS.test(path) ? ANALYSIS_TIMEOUT_MS : TIMEOUT_MS)),
    });
    const text = await response.text();
    const answer = text && response.headers.get("Content-Type")?.includes("json") ? JSON.parse(text) : text;
    return response.ok ? { answer } : { refusal: answer };
  } catch {
    throw new ApiError(offlineSentence(), "offline");
  }
}

/** What may open a private club's game: its token, a link's, and the clubs'. @param {string | undefined} game */
export function tokensFor(game) {
  // The token of the game on show holds in its rematches too.
  const [, , shown, link] = location.hash.split("/");
  const saved = [`game.${game}`, `game.${shown}`, ...keys().filter((key) => key.startsWith("club."))];
  const isAtGame = location.hash.startsWith("#/game/");
  return [isAtGame && link, ...saved.map((key) => recall(key)?.token)]
    .filter((token) => token && /^[\w-]{1,64}$/.test(token))
    .slice(0, 50)
    .join(" ");
}

/**
 * Falls back to the server's English if the page does not know the reason, or cannot fetch its wording.
 * @param {import("./refusals.js").Refusal & {error?: string}} refusal
 */
async function wordsFor(refusal) {
  const { reason, error } = refusal;
  if (!error) return offlineSentence();
  const refusals = reason ? await withWording(import("./refusals.js"), "refusal").catch(() => null) : null;
  return refusals?.isKnown(refusal) ? refusals.refusalSentence(refusal) : onlyInEnglish(error);
}

/** @type {Catalog | undefined} */
let catalog;

/** The boards, the presets, the switches and the bots. */
export async function getCatalog() {
  catalog ??= /** @type {Catalog} */ (await request("internal/catalog"));
  return catalog;
}

/** For a screen that has waited for the catalog. */
export const mayCreate = () => !catalog?.is_visitor;

/** Refuse as the server would, before a form is filled in for nothing. */
export async function checkMayCreate() {
  const refusal = { reason: "only_host_machine", values: {}, error: "Forbidden" };
  if (!mayCreate()) throw new ApiError(await wordsFor(refusal), "forbidden");
}

/**
 * @param {string} rules a rule string
 * @param {string} players their colours, which decide how many arms the cross has
 * @returns {Promise<RuleSet>}
 */
export const getRules = (rules, players) =>
  request(`internal/rules?${new URLSearchParams({ rules, players })}`);
