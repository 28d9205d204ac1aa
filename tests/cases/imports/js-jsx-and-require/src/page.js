import Menu from "parts/menu";
const { soup } = require("./soup.cjs");
// import "./ghost";
const text = `require("./ghost")`;
export const page = <p>Don't import "./ghost" <Menu /></p>;
export const later = () => import(`./pudding`);
export * as bread from "./bread.mjs";
