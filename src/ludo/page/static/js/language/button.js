// The button that opens the picker. Its globe is understood in any language.

import { button } from "../ui/controls.js";
import { t, withWording } from "../wording.js";

const openPicker = async () => (await withWording(import("./picker.js"), "language")).showPicker();

export const languageButton = (kind = "quiet") =>
  button(t("common.language"), openPicker, { icon: "globe", kind: `language-button ${kind}` });
