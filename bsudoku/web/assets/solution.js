// The solution page.

import { find } from "./page.js";
import "./take.js";
import { offerZoom } from "./zoom.js";

offerZoom(find(".board", HTMLElement));
