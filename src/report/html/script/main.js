// Starts the report that is opened as a file.

import { currentRoute } from "./dom.js";
import { show } from "./router.js";
import { tabsAt, viewAt } from "./views.js";

function showAddress() {
  const { parts } = currentRoute();
  show(tabsAt(parts), () => viewAt(parts));
}

addEventListener("hashchange", showAddress);
showAddress();
