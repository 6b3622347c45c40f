#pragma once

#include <fmt/core.h>

#include <algorithm>
#include <string>
#include <string_view>

#include "truemap/error.hpp"

namespace truemap {

template <class Value>
struct Named {
  std::string_view name;
  Value value;
};

/// The entry of `table` with this `name`. Throws an `OptionError` that lists the choices.
template <class Table>
auto& find_named(Table& table, std::string_view kind, std::string_view name) {
  std::string choices;
  for (auto& entry : table) {
    if (entry.name == name) return entry;
    choices += fmt::format("{}{}", choices.empty() ? "" : ", ", entry.name);
  }
  throw OptionError(fmt::format("unknown {} '{}'; choose from {}", kind, name, choices));
}

template <class Table, class Value>
std::string_view name_in(const Table& table, Value value) {
  return std::ranges::find(table, value, &Named<Value>::value)->name;
}

}  // namespace truemap
