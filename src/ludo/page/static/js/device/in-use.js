// `ludo site` copies this module into the service worker, so it may import nothing.

/** A shared lock that holds a new version back: for a tab that is not at the first screen, or a busy worker. */
export const IN_USE = "fair-ludo in use";
