#include "report/page/withheld.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <unordered_set>

#include "base/spelling.hpp"
#include "io/words.hpp"

namespace truemap::page {
namespace {

/// As in "column 3 (age)", "Column 'age'" or "2 columns without any value: 'a', 'b'". Columns that
/// were left out are in no list of features, so only the wording tells.
bool names_a_column(const std::string& note) {
  constexpr std::string_view kNoun = "column ";
  const std::string text = io::lower_case(note);
  for (auto at = text.find(kNoun); at != std::string::npos; at = text.find(kNoun, at + 1)) {
    const auto number = at + kNoun.size();
    const auto end = std::min(text.find_first_not_of("0123456789", number), text.size());
    if (end > number && text.compare(end, 2, " (") == 0) return true;
  }
  return text.find("column") != std::string::npos && text.find(" '") != std::string::npos;
}

/// A group's name may have a few words too, but many rows share it.
bool looks_like_prose(const std::vector<std::string>& values) {
  constexpr std::ptrdiff_t kSpacesInPhrase = 2;
  constexpr std::ptrdiff_t kSpacesInSentence = 11;
  constexpr std::size_t kRowsInGroup = 5;
  std::unordered_set<std::string_view> phrases;
  for (const std::string& value : values) {
    const std::ptrdiff_t spaces = std::ranges::count(value, ' ');
    if (spaces >= kSpacesInSentence) return true;
    if (spaces >= kSpacesInPhrase) phrases.insert(value);
  }
  const auto filled = values.size() - static_cast<std::size_t>(std::ranges::count(values, ""));
  return phrases.size() * kRowsInGroup > filled;
}

}  // namespace

std::vector<std::string> notes_naming_no_feature(std::vector<std::string> notes,
                                                 std::span<const std::string> features) {
  std::erase_if(notes, names_a_column);
  for (const std::string& name : features) {
    const std::string quoted = io::shown(name);
    std::erase_if(notes,
                  [&](const std::string& note) { return note.find(quoted) != std::string::npos; });
  }
  return notes;
}

std::string text_naming_no_feature(std::string text, std::span<const std::string> features) {
  constexpr std::string_view kOpening = " (high in '";
  constexpr std::string_view kClosing = "')";
  for (auto at = text.find(kOpening); at != std::string::npos; at = text.find(kOpening, at)) {
    std::size_t length = std::min(text.find(kClosing, at), text.size()) + kClosing.size() - at;
    // A name may hold the closing marks itself.
    for (const std::string& name : features) {
      if (name.find('\'') == std::string::npos) continue;
      const std::string whole = fmt::format(" (high in {})", io::shown(name));
      if (text.compare(at, whole.size(), whole) == 0) length = std::max(length, whole.size());
    }
    text.erase(at, length);
  }
  return text;
}

std::vector<std::string> notes_on_kept_text(const Annotations& annotations) {
  std::vector<std::string> labels;
  for (const LabelColumn& label : annotations.labels) {
    if (std::ranges::count(annotations.texts, label.name) == 0 && looks_like_prose(label.values))
      labels.push_back(label.name);
  }
  std::string kept = looks_like_prose(annotations.ids) ? "the ids" : "";
  if (!labels.empty()) kept += (kept.empty() ? "" : " and ") + io::listed(labels, labels.size());
  if (kept.empty()) return {};
  return {
      fmt::format("The page without the data still holds what looks like free text: {}. "
                  "To leave a column of text out, name it with {}.",
                  kept, spelled("--text", "text=", "text"))};
}

}  // namespace truemap::page
