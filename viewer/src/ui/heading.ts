import type { Metric } from "../data/manifest";
import { byId, fill, html } from "../dom";
import { counted } from "../format";
import type { App } from "../state";

const DISTANCES: Record<Metric, string> = {
  euclidean: "Euclidean distance",
  manhattan: "Manhattan distance",
  cosine: "cosine distance",
  correlation: "correlation distance",
  jaccard: "Jaccard distance",
  hamming: "Hamming distance",
  "bray-curtis": "Bray–Curtis dissimilarity",
  precomputed: "the given distances",
  geodesic: "geodesic distance",
};

export function showHeading({ report }: App): void {
  const { title, size, k, metric, data, dataWithheld, notes } = report;
  document.title = `${title} · truemap`;
  fill(byId("title"), title);
  const reason = dataWithheld ? "was left out on request" : "is too large to include";
  fill(
    byId("subtitle"),
    `${counted(size, "point")}, each judged by its ${counted(k, "nearest neighbour")}`,
    ` under ${DISTANCES[metric]}. `,
    !data &&
      html("span", { class: "flag" }, `The data ${reason}: this page holds neighbour lists.`),
    notes.length > 0 &&
      html(
        "button",
        { class: "link", onclick: () => byId("notes").scrollIntoView() },
        `See ${counted(notes.length, "note")}`,
      ),
  );
  if (notes.length === 0) return;
  fill(
    byId("notes"),
    html("h2", {}, "Notes"),
    html("ul", {}, ...notes.map((note) => html("li", {}, note))),
  );
}
