// Where a player types the name that the others will see.

import { h } from "../dom.js";

/**
 * @param {Catalog} catalog
 * @param {unknown} suggestion used if it is text
 */
export const nameField = (catalog, suggestion) =>
  h("input", {
    type: "text",
    value: typeof suggestion === "string" && suggestion,
    maxlength: catalog.limits.name_length,
    autocomplete: "nickname",
    dir: "auto",
  });
