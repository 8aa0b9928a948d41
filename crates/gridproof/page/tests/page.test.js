// All the suites, in one process, so that they share a browser.

import "./suites/failure.js";
import "./suites/history.js";
import "./suites/hosting.js";
import "./suites/phone.js";
import "./suites/play.js";
import "./suites/proofs.js";
import "./suites/words.js";
import "./suites/workbench.js";
