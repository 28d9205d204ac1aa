// Two editors load one graph, and each moves a node and saves. Prints what they were told.
// Usage: node editor.mjs URL FIRST_NODE SECOND_NODE [merge]
import process from "node:process";

const [url, firstNode, secondNode, merge] = process.argv.slice(2);

async function request(options) {
  const response = await fetch(url, options);
  return { status: response.status, ...JSON.parse(await response.text()) };
}

function moveAndSave({ rev, graph }, id, distance, extra) {
  graph.nodes.find((node) => node.id === id).x += distance;
  return request({
    method: "PUT",
    headers: { "Content-Type": "application/json" },
    body: JSON.stringify({ rev, graph, ...extra }),
  });
}

const [one, other] = await Promise.all([request(), request()]);
const first = await moveAndSave(one, firstNode, 40);
const second = await moveAndSave(other, secondNode, 7, { merge: merge === "merge" });
console.log(JSON.stringify({ first, second }));
