#include "module.hpp"
#include "records.hpp"
#include "results/findings_text.hpp"
#include "results/json.hpp"

namespace truemap::python {

TRUEMAP_RECORD(FindingOptions, TRUEMAP_FIELD(group_by), TRUEMAP_FIELD(k), TRUEMAP_FIELD(features));

struct ExplainedRows {
  std::vector<Index> rows;
  std::optional<std::vector<Index>> against;
};
TRUEMAP_RECORD(ExplainedRows, TRUEMAP_FIELD(rows), TRUEMAP_FIELD(against));

/// Columns by name. Numbers are arrays, and the others lists.
template <>
struct Convert<ResultTable> {
  static nb::object write(ResultTable table) {
    nb::dict columns;
    for (TableColumn& column : table) {
      columns[column.name.c_str()] = std::visit(
          []<class Cell>(std::vector<Cell>& cells) {
            if constexpr (std::same_as<Cell, bool>) {
              return to_python(std::vector<std::uint8_t>(cells.begin(), cells.end()))
                  .attr("astype")("bool");
            } else {
              return to_python(std::move(cells));
            }
          },
          column.cells);
    }
    return columns;
  }
};

namespace {

using Held = std::shared_ptr<const Findings>;

nb::list listed_findings(const HeldFindings& held) {
  nb::list list;
  for (const Finding& finding : held.findings->list()) {
    std::vector<Index> ends;
    for (const auto& join : finding.joins) ends.insert(ends.end(), join.begin(), join.end());
    list.append(nb::make_tuple(json_text(finding), to_python(finding.rows),
                               to_array(std::move(ends), {finding.joins.size(), 2}),
                               to_python(finding.marked)));
  }
  return list;
}

}  // namespace

void bind_findings(nb::module_& module) {
  nb::class_<HeldFindings>(module, "Findings")
      .def("listed", &listed_findings)
      .def("tables", [](const HeldFindings& self) { return to_python(tables_of(*self.findings)); })
      .def("island_of",
           [](const HeldFindings& self) { return to_python(self.findings->clustering.island_of); })
      .def("cluster_of", [](const HeldFindings& self) {
        return to_python(self.findings->clustering.cluster_of);
      });
  bind(
      module, "findings_of",
      +[](const Data& data, const Matrix& map, const Annotations& annotations,
          const FindingOptions& options, const RunOptions& run) {
        return std::make_shared<const Findings>(findings_of(data, map, annotations, options, run));
      });
  bind(
      module, "finding_lines",
      +[](const Held& findings) { return finding_lines(*findings, false); });
  bind(
      module, "explain",
      +[](const Features& features, const ExplainedRows& sides, const RunOptions& run) {
        return table_of(explain(features, sides.rows, sides.against, run));
      });
  bind(
      module, "explain_words",
      +[](const std::vector<std::string>& texts, const ExplainedRows& sides,
          const RunOptions& run) {
        return table_of(explain(Words(texts).features(), sides.rows, sides.against, run));
      });
  bind(
      module, "column_with", +[](const Annotations& annotations, const std::string& label) {
        const LabelColumn* column = column_with(annotations, {label});
        return column == nullptr ? std::nullopt : std::optional(column - annotations.labels.data());
      });
}

}  // namespace truemap::python
