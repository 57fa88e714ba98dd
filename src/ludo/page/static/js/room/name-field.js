// Where a player types the name that the others will see.

import { nameInput } from "../ui/controls.js";

/**
 * @param {Catalog} catalog
 * @param {unknown} suggestion used if it is text
 */
export const nameField = (catalog, suggestion) =>
  nameInput(catalog, { value: typeof suggestion === "string" && suggestion, autocomplete: "nickname" });
