#include "io/words.hpp"

#include <algorithm>
#include <unordered_map>

#include "truemap/explain.hpp"

namespace truemap {
namespace {

/// How many bytes at the start of `text` part two words: ASCII or Latin-1 signs, or Unicode's
/// general punctuation. All else is taken for a letter.
std::size_t separator_length(std::string_view text) {
  if (text.starts_with("\xE2\x80") || text.starts_with("\xE3\x80")) return 3;
  if (text.starts_with('\xC2')) return 2;
  const char first = text[0];
  const bool in_word = (first >= 'a' && first <= 'z') || (first >= '0' && first <= '9') ||
                       static_cast<unsigned char>(first) >= 0x80;
  return in_word ? 0 : 1;
}

}  // namespace

Words::Words(std::span<const std::string> texts) {
  std::unordered_map<std::string, std::int32_t> column_of;
  for (const std::string& given : texts) {
    const std::string text = io::lower_case(given) + ' ';
    std::vector<std::int32_t> columns;
    for (std::size_t begin = 0, at = 0; at < text.size();) {
      const std::size_t skipped = separator_length(std::string_view(text).substr(at));
      if (skipped > 0 && at > begin + 1) {
        const auto [entry, is_new] =
            column_of.try_emplace(text.substr(begin, at - begin), words.size());
        if (is_new) words.push_back(entry->first);
        columns.push_back(entry->second);
      }
      at += std::max<std::size_t>(skipped, 1);
      if (skipped > 0) begin = at;
    }
    std::ranges::sort(columns);
    std::ranges::unique_copy(columns, std::back_inserter(contained.columns));
    contained.row_starts.push_back(static_cast<std::int64_t>(contained.columns.size()));
  }
  contained.values.assign(contained.columns.size(), 1);
  contained.rows = texts.size();
  contained.cols = words.size();
}

std::optional<Words> words_of(const Annotations& annotations) {
  for (const LabelColumn& label : annotations.labels) {
    if (std::ranges::count(annotations.texts, label.name) > 0) return Words(label.values);
  }
  return std::nullopt;
}

}  // namespace truemap
