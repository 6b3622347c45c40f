#include <fmt/format.h>

#include <functional>
#include <type_traits>

#include "truemap/results.hpp"

namespace truemap {
namespace {

/// Builds a table from some of the members of `items`.
template <class Item>
struct TableOf {
  std::span<const Item> items;
  ResultTable table;

  template <class Get>
  TableOf& with(std::string name, const Get& get) {
    using Value = std::decay_t<std::invoke_result_t<Get, const Item&>>;
    using Number = std::conditional_t<std::is_integral_v<Value> && !std::is_same_v<Value, bool>,
                                      std::int64_t, Value>;
    using Cell = std::conditional_t<std::is_arithmetic_v<Value>, Number, std::string>;
    std::vector<Cell> cells;
    cells.reserve(items.size());
    for (const Item& item : items) cells.push_back(Cell(std::invoke(get, item)));
    table.push_back({std::move(name), std::move(cells)});
    return *this;
  }
};

}  // namespace

std::map<std::string, ResultTable> tables_of(const Findings& findings) {
  const Clustering& clustering = findings.clustering;
  const Grouping& grouping = findings.groupings.front();
  const auto named = [&](auto member) {
    return [&grouping, member](const auto& item) { return grouping.groups[item.*member].name; };
  };
  const auto evidence = [](auto member) {
    return [member](const Gap& gap) { return gap.evidence.*member; };
  };
  std::map<std::string, ResultTable> tables;
  tables["islands"] =
      TableOf<Island>{clustering.islands}
          .with("island", [&](const Island& island) { return &island - clustering.islands.data(); })
          .with("size", &Island::size)
          .with("x", &Island::x)
          .with("y", &Island::y)
          .with("cluster", &Island::cluster)
          .table;
  tables["gaps"] =
      TableOf<Gap>{clustering.gaps}
          .with("a", &Gap::a)
          .with("b", &Gap::b)
          .with("verdict", [](const Gap& gap) { return name_of(gap.evidence.verdict); })
          .with("links", evidence(&GapEvidence::links))
          .with("valley", evidence(&GapEvidence::valley))
          .with("p", evidence(&GapEvidence::p))
          .with("points", evidence(&GapEvidence::points))
          .table;
  tables["groups"] =
      TableOf<Group>{grouping.groups}
          .with("name", &Group::name)
          .with("size", &Group::size)
          .with("pieces", &Group::pieces)
          .with("data_spread", &Group::data_spread)
          .with("map_spread", &Group::map_spread)
          .with("inner_order", &Group::inner_order)
          .with("estimated", &Group::estimated)
          .with("features",
                [](const Group& group) { return fmt::to_string(fmt::join(group.features, ", ")); })
          .table;
  tables["group_distances"] = TableOf<GroupDistance>{grouping.distances}
                                  .with("a", named(&GroupDistance::a))
                                  .with("b", named(&GroupDistance::b))
                                  .with("data", &GroupDistance::data)
                                  .with("map", &GroupDistance::map)
                                  .with("estimated", &GroupDistance::estimated)
                                  .table;
  tables["label_doubts"] = TableOf<LabelDoubt>{grouping.doubts}
                               .with("row", &LabelDoubt::row)
                               .with("label", named(&LabelDoubt::label))
                               .with("suggested", named(&LabelDoubt::suggested))
                               .with("support", &LabelDoubt::support)
                               .table;
  return tables;
}

ResultTable table_of(std::span<const FeatureContrast> contrasts) {
  return TableOf<FeatureContrast>{contrasts}
      .with("feature", &FeatureContrast::feature)
      .with("auc", &FeatureContrast::auc)
      .with("mean_inside", &FeatureContrast::mean_inside)
      .with("mean_outside", &FeatureContrast::mean_outside)
      .table;
}

}  // namespace truemap
