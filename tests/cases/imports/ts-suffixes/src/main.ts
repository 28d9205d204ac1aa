/// <reference path="globals.d.ts" /> // Größe 📦
import "./oak.js";
import "./ash.mjs";
import "./yew.cjs";
import "./view.jsx";
import "./elm";
import "./elm/";
import "./tree.service";
import "./rings.json";
import type { Fir } from "./fir";
import ".";
import bark = require("./bark");
export type * from "./leaf";
