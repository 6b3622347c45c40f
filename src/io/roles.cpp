#include "io/roles.hpp"

#include <algorithm>
#include <numeric>
#include <unordered_set>

#include "io/advice.hpp"
#include "io/cells.hpp"
#include "io/columns.hpp"
#include "io/words.hpp"

namespace truemap::io {
namespace {

/// Gives each column one role, the user's choices first.
class RoleAssigner {
 public:
  RoleAssigner(const Layout& layout, const ColumnTypes& types)
      : layout_(&layout),
        tallies_(tally_columns(layout.body, layout.names.size())),
        is_cast_(layout.names.size()),
        is_typed_text_(layout.names.size()),
        is_quoted_(layout.names.size()),
        opens_with_index_(types.opens_with_index) {
    for (const std::size_t column : types.texts) is_typed_text_[column] = true;
    for (const std::size_t column : types.quoted) is_quoted_[column] = true;
  }

  /// Those of `columns` that had no role yet.
  std::vector<std::size_t> assign(std::vector<std::size_t> columns) {
    std::erase_if(columns, [&](std::size_t column) { return is_cast_[column]; });
    for (const std::size_t column : columns) is_cast_[column] = true;
    return columns;
  }

  /// Those of these names that the table has, and that had no role yet.
  std::vector<std::size_t> cast_named(const std::vector<std::string>& names) {
    const std::unordered_set<std::string> wanted(names.begin(), names.end());
    std::vector<std::size_t> columns;
    for (std::size_t column = 0; layout_->has_header && column < width(); ++column) {
      if (wanted.contains(layout_->names[column])) columns.push_back(column);
    }
    return assign(std::move(columns));
  }

  void cast_id(std::size_t column, IdSource source, Roles& roles) {
    is_cast_[column] = true;
    roles.id = column;
    roles.id_source = source;
  }

  /// A column named as an id comes before a program's index, and that before a guess.
  void find_id(Roles& roles) {
    std::size_t first = 0;
    while (first + 1 < width() && is_empty(first)) ++first;
    for (std::size_t column = 0; column < width(); ++column) {
      const std::string& name = layout_->names[column];
      if (!is_cast_[column] && is_named_id(column) && !is_empty(column) &&
          (lower_case(name) == "id" || is_distinct(column))) {
        return cast_id(column, IdSource::Stated, roles);
      }
    }
    for (std::size_t column = first; column < width(); ++column) {
      if (!is_cast_[column] && is_index(column, first)) {
        const bool is_named = opens_with_index_ && !is_index_name(layout_->names[column]);
        return cast_id(column, is_named ? IdSource::Stated : IdSource::Index, roles);
      }
    }
    if (!is_cast_[first] && is_text(first) && is_distinct(first)) {
      cast_id(first, IdSource::Guessed, roles);
    }
  }

  /// Beside a map's coordinates, a first column of whole numbers may be the data's ids.
  void guess_numbered_id(Roles& roles) {
    if (!roles.id && !is_cast_[0] && may_be_id(0) && !is_empty(0) && is_distinct(0)) {
      cast_id(0, IdSource::Guessed, roles);
    }
  }

  /// Keys stand near a table's edges, and a wide table has many columns that only look like one.
  /// Those that the user set aside may stand anywhere.
  void find_keys(Purpose purpose, const std::vector<std::size_t>& ignored, Roles& roles) const {
    constexpr std::size_t kNearEdge = 8;
    for (std::size_t column = 0; layout_->has_header && column < width(); ++column) {
      const auto is_among = [&](const auto& list) { return std::ranges::count(list, column) > 0; };
      const bool is_named = ignored.size() <= kNearEdge && is_among(ignored);
      if (!is_named && column >= kNearEdge && column + kNearEdge < width()) continue;
      if (column == roles.id || is_among(roles.labels) || is_index_name(layout_->names[column]) ||
          !(is_named || may_be_id(column)) || holds_prose(column)) {
        continue;
      }
      if (!is_among(roles.features) ||
          (purpose == Purpose::Data && 4 * count_distinct(column) > 3 * layout_->body.size())) {
        roles.keys.push_back(column);
      }
    }
  }

  void cast_rest(bool finds_features, Roles& roles) const {
    for (std::size_t column = 0; column < width(); ++column) {
      const std::string& name = layout_->names[column];
      if (is_cast_[column] || (is_index(column, 0) && !is_text(column))) continue;
      if ((is_text(column) && !(finds_features && holds_measures(column))) || is_named_id(column)) {
        roles.labels.push_back(column);
        if (is_quoted_[column]) roles.factors.push_back(column);
        if (finds_features && tallies_[column].numbers > 0 && !is_typed_text_[column]) {
          roles.notes.push_back(
              fmt::format("Column {} holds numbers, but is taken as a label for {}.", shown(name),
                          why_label(column)));
        }
      } else if (finds_features) {
        roles.features.push_back(column);
      }
    }
  }

 private:
  std::size_t width() const { return tallies_.size(); }
  bool is_empty(std::size_t column) const {
    return tallies_[column].numbers + tallies_[column].words == 0;
  }
  bool is_text(std::size_t column) const {
    const Tally& tally = tallies_[column];
    return is_typed_text_[column] || is_quoted_[column] || tally.words > tally.numbers ||
           (tally.zero_padded > 0 && tally.fractions == 0);
  }
  /// A column of fractions is a measure, whatever it is called.
  bool may_be_id(std::size_t column) const {
    return is_text(column) || tallies_[column].fractions == 0;
  }
  bool is_named_id(std::size_t column) const {
    const std::string& name = layout_->names[column];
    return lower_case(name) == "id" || (is_id_name(name) && may_be_id(column));
  }
  /// Many different numbers with one unit. A few, such as doses, are labels.
  bool holds_measures(std::size_t column) const {
    std::unordered_set<std::string_view> cells;
    std::unordered_set<std::string_view> units;
    for (const Record& record : layout_->body) {
      if (column >= record.fields.size() || is_missing(record.fields[column].raw)) continue;
      cells.insert(record.fields[column].raw);
      units.insert(unit_of(record.fields[column].raw));
      if (units.size() > 1 || units.contains("")) return false;
    }
    constexpr std::size_t kMany = 20;
    return !is_typed_text_[column] && cells.size() > std::min(kMany, layout_->body.size() / 2);
  }
  std::string_view why_label(std::size_t column) const {
    if (tallies_[column].zero_padded > 0)
      return advice("its leading zeros; --columns makes it a feature", "its leading zeros");
    if (is_quoted_[column]) return "being saved as text; --columns makes it a feature";
    return is_text(column) ? "being mostly text"
                           : advice("its name; --columns makes it a feature",
                                    "its name; columns makes it a feature");
  }
  /// A column without a name is an index only at the left. R reads one back as `X`.
  bool is_index(std::size_t column, std::size_t first) const {
    const std::string& name = layout_->names[column];
    if (is_empty(column)) return false;
    if (opens_with_index_ && column == 0) return true;
    if (name == "X") return column == first && counts_rows(column) && !has_column("Y");
    return is_index_name(name) && (name.empty() ? column == first : may_be_id(column));
  }
  bool has_column(std::string_view name) const {
    return std::ranges::find(layout_->names, name) != layout_->names.end();
  }
  bool counts_rows(std::size_t column) const {
    std::size_t row = 0;
    return std::ranges::all_of(layout_->body, [&](const Record& record) {
      return column < record.fields.size() && record.fields[column].raw == std::to_string(++row);
    });
  }
  bool is_distinct(std::size_t column) const {
    std::unordered_set<std::string_view> seen;
    return std::ranges::all_of(layout_->body, [&](const Record& record) {
      return column >= record.fields.size() || seen.insert(record.fields[column].raw).second;
    });
  }
  bool holds_prose(std::size_t column) const {
    constexpr std::size_t kLongestName = 200;
    return std::ranges::any_of(layout_->body, [&](const Record& record) {
      return cell_at(record, column).size() > kLongestName;
    });
  }
  std::size_t count_distinct(std::size_t column) const {
    std::unordered_set<std::string_view> seen;
    for (const Record& record : layout_->body) seen.insert(cell_at(record, column));
    return seen.size();
  }

  const Layout* layout_;
  std::vector<Tally> tallies_;
  std::vector<bool> is_cast_;
  std::vector<bool> is_typed_text_;
  std::vector<bool> is_quoted_;
  bool opens_with_index_;
};

/// The columns that are named as truemap names a map's, in any table.
std::vector<std::size_t> own_coordinates(const std::vector<std::string>& names) {
  const auto place = [&](std::string_view name) {
    return static_cast<std::size_t>(std::ranges::find(names, name) - names.begin());
  };
  const auto is_at = [&](std::size_t column, std::string_view name) {
    return column < names.size() && names[column] == name;
  };
  const std::size_t x = place("x");
  const std::size_t y = place("y");
  if (x < names.size() && y < names.size()) {
    if (is_at(y + 1, "z")) return {x, y, y + 1};
    if (y < x && is_at(y - 1, "z")) return {x, y, y - 1};
    return {x, y};
  }
  // Without an id before it, a lone `x` may be one coordinate among others of other names.
  if (is_at(x, "x") && is_at(x - 1, "id")) return {x};
  std::vector<std::size_t> columns;
  for (std::size_t at = place("x1"); is_at(at, fmt::format("x{}", columns.size() + 1)); ++at) {
    columns.push_back(at);
  }
  if (columns.size() < 2) columns.clear();
  return columns;
}

Roles map_roles(const Layout& layout, const InputOptions& options, RoleAssigner& assigner) {
  Roles roles;
  roles.features =
      assigner.assign(options.map_columns.empty()
                          ? own_coordinates(layout.names)
                          : require_columns(layout.names, options.map_columns, "--map-columns"));
  const auto named = std::ranges::find(layout.names, options.id);
  if (named != layout.names.end() && layout.has_header) {
    assigner.cast_id(static_cast<std::size_t>(named - layout.names.begin()), id_source_of(*named),
                     roles);
  } else {
    assigner.find_id(roles);
  }
  if (layout.has_header) {
    for (std::size_t column = 0; column < layout.names.size(); ++column) {
      if (std::ranges::count(options.labels, layout.names[column]) > 0 &&
          !assigner.assign({column}).empty()) {
        roles.labels.push_back(column);
      }
    }
  }
  if (!roles.features.empty()) assigner.guess_numbered_id(roles);
  assigner.cast_rest(roles.features.empty(), roles);
  assigner.find_keys(Purpose::Map, {}, roles);
  return roles;
}

/// Returns whether the features are settled by this.
bool assign_as_fitted(const FittedColumns& fitted, RoleAssigner& assigner, Roles& roles) {
  if (roles.features.empty()) roles.features = assigner.cast_named(fitted.features);
  if (!roles.id && !fitted.id.empty()) {
    const std::vector<std::size_t> ids = assigner.cast_named({fitted.id});
    if (!ids.empty()) assigner.cast_id(ids[0], id_source_of(fitted.id), roles);
  }
  std::ranges::copy(assigner.cast_named(fitted.labels), std::back_inserter(roles.labels));
  return fitted.were_chosen && roles.features.size() == fitted.count;
}

/// `TRUE` and `FALSE` are labels beside numbers, but a table of nothing else is one of presences.
void take_truths_as_features(const Layout& layout, const InputOptions& options, Roles& roles) {
  std::erase_if(roles.labels, [&](std::size_t column) {
    const bool is_feature = holds_truths(layout, column) &&
                            std::ranges::count(options.labels, layout.names[column]) == 0;
    if (is_feature) roles.features.push_back(column);
    return is_feature;
  });
}

}  // namespace

IdSource id_source_of(std::string_view name) {
  return is_index_name(name) ? IdSource::Index : IdSource::Stated;
}

Roles assign_roles(const Layout& layout, Purpose purpose, const InputOptions& options,
                   const ColumnTypes& types) {
  const std::vector<std::string>& names = layout.names;
  Roles roles;
  if (purpose == Purpose::Metadata) {
    roles.labels.resize(names.size());
    std::iota(roles.labels.begin(), roles.labels.end(), 0);
    roles.factors = types.quoted;
    return roles;
  }
  RoleAssigner assigner(layout, types);
  if (purpose == Purpose::Map) return map_roles(layout, options, assigner);

  // With --metadata, the id and the labels may be columns of that file instead.
  if (options.id && (!options.metadata || !match_columns(names, *options.id).empty())) {
    assigner.cast_id(require_columns(names, {*options.id}, "--id")[0], IdSource::Stated, roles);
  }
  std::vector<std::string> labels = options.labels;
  if (options.metadata || options.transpose) {
    std::erase_if(labels, [&](const auto& label) { return match_columns(names, label).empty(); });
  }
  const std::vector<std::size_t> named_labels =
      require_columns(names, labels, advice("--label", "labels"));
  assigner.assign(named_labels);
  roles.labels = named_labels;
  if (options.text)
    std::ranges::copy(assigner.cast_named({*options.text}), std::back_inserter(roles.labels));
  // Under --transpose, these two choose among the file's rows.
  const bool chooses = !options.transpose && !options.columns.empty();
  std::vector<std::size_t> ignored;
  if (!options.transpose)
    ignored = assigner.assign(require_columns(names, options.ignore, advice("--ignore", "ignore")));
  if (chooses)
    roles.features =
        assigner.assign(require_columns(names, options.columns, advice("--columns", "columns")));
  const bool is_settled =
      options.fitted && !options.transpose && assign_as_fitted(*options.fitted, assigner, roles);
  if (!roles.id) assigner.find_id(roles);
  assigner.cast_rest(!chooses && !is_settled, roles);
  if (options.fitted && !chooses) std::ranges::sort(roles.features);
  if (roles.features.empty()) take_truths_as_features(layout, options, roles);
  if (!options.transpose) assigner.find_keys(Purpose::Data, ignored, roles);
  return roles;
}

}  // namespace truemap::io
