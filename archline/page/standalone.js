// The one-file page: it shows the picture that the file holds.

const picture = JSON.parse(document.getElementById("picture-data")?.textContent ?? "");
const parsed = new DOMParser().parseFromString(picture.svg, "image/svg+xml");
document.documentElement.dataset.theme = "light";
document.getElementById("stage")?.append(parsed.documentElement);
