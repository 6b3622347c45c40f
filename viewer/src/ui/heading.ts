import type { Metric } from "../data/manifest";
import type { Report } from "../data/report";
import { byId, fill, html } from "../dom";
import { count, counted } from "../format";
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

/** What the page lacks, a sentence each. */
function omissionsOf(report: Report): string[] {
  const { data, dataWithheld, lacksText, isRounded, listed, k, features } = report;
  const reason = dataWithheld ? "was left out on request" : "is too large to include";
  const partial = features.filter((table) => table.features.length < table.count);
  return [
    !data && `The data ${reason}: this page holds neighbour lists.`,
    lacksText && `The text ${reason}.`,
    isRounded &&
      `To stay small, it lists ${listed} of each point's ${k} true neighbours and no false ones, and rounds the points' scores.`,
    ...partial.map(
      (table) =>
        `It holds the ${count(table.features.length)} most variable of ${counted(table.count, table.noun)}.`,
    ),
  ].filter((sentence) => sentence !== false);
}

export function showHeading({ report }: App): void {
  const { title, size, k, metric, notes } = report;
  document.title = `${title} · truemap`;
  fill(byId("title"), title);
  const omissions = omissionsOf(report).join(" ");
  fill(
    byId("subtitle"),
    `${counted(size, "point")}, each judged by its ${counted(k, "nearest neighbour")}`,
    ` under ${DISTANCES[metric]}. `,
    omissions && html("span", { class: "flag" }, omissions),
    omissions && " ",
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
