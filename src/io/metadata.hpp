#pragma once

#include <string>
#include <vector>

#include "io/join.hpp"
#include "io/table.hpp"

namespace truemap::io {

/// Gives an array the ids and labels that its own file has for its rows. Labels are the columns
/// that `--label` names, or else those of text.
void describe_rows(Table& table, Table description, const InputOptions& options, bool wants_labels);

/// Adds the columns of `metadata` to the labels of `data`: those that `--label` names, or else all.
Join join_metadata(Table& data, Table metadata, const InputOptions& options);

/// Adds all columns of `labels`, whose ids are settled, to the labels of `data`.
Join join_labels(Table& data, Table labels, const InputOptions& options);

/// Puts the labels that `--label` names first.
void order_labels(Annotations& annotations, const std::vector<std::string>& wanted);

}  // namespace truemap::io
