// Calling a player whose attention is elsewhere.

import { play } from "../game/sound.js";
import { settings } from "../settings.js";
import { t } from "../wording.js";

const BUZZ_MS = 80;

/**
 * @param {{id: string}} game which has one notification at most
 * @param {string} body of the notification, if the page is hidden
 */
export function chime({ id }, body) {
  play("turn");
  if (settings.sound && navigator.userActivation?.hasBeenActive) navigator.vibrate?.(BUZZ_MS);
  if (!document.hidden || !("Notification" in window) || Notification.permission !== "granted") return;
  try {
    new Notification(t("common.product"), { body, tag: id }).onclick = () => focus();
  } catch {
    // Android allows notifications only from a service worker; the chime and the title remain.
  }
}
