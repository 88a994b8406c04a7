// All that the first card does not need.

import "./badges.js";
import "./calendar.js";
import "./due.js";
import "./family.js";
import "./rechecks.js";
import "./week.js";
