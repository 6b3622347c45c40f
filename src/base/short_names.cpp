#include "base/short_names.hpp"

#include <algorithm>
#include <map>
#include <set>
#include <span>

namespace truemap {
namespace {

constexpr std::string_view kEllipsis = "…";
/// Each round tells apart the names that the last one left alike.
constexpr int kShorteningRounds = 5;

struct LongName {
  std::vector<std::string_view> letters;
  /// The places at which it differs from others, the latest found first.
  std::vector<std::size_t> forks;

  bool is_in_word(std::size_t at) const {
    constexpr std::string_view kSeparators = " _-.,;:/\\|";
    return at < letters.size() && kSeparators.find(letters[at]) == std::string_view::npos;
  }

  /// Places, by how much they are worth keeping. A place before the first wraps round.
  std::vector<std::size_t> by_worth() const {
    std::vector<std::size_t> places = forks;
    for (const std::size_t fork : forks) {
      for (std::size_t at = fork + 1; is_in_word(at); ++at) places.push_back(at);
      for (std::size_t at = fork - 1; is_in_word(at); --at) places.push_back(at);
    }
    for (std::size_t step = 0; step < letters.size(); ++step)
      places.insert(places.end(), {letters.size() - 1 - step, step});
    std::erase_if(places, [&](std::size_t at) { return at >= letters.size(); });
    return places;
  }

  std::string with_only(const std::set<std::size_t>& kept) const {
    std::string text;
    std::size_t next = 0;
    for (const std::size_t at : kept) {
      text.append(at > next ? kEllipsis : "").append(letters[at]);
      next = at + 1;
    }
    return text.append(next < letters.size() ? kEllipsis : "");
  }
};

std::string cut_to_fit(const LongName& name, const std::function<bool(std::string_view)>& fits) {
  std::set<std::size_t> kept;
  for (const std::size_t at : name.by_worth()) {
    if (!kept.insert(at).second || fits(name.with_only(kept))) continue;
    kept.erase(at);
    break;
  }
  return name.with_only(kept);
}

/// Gives each the place where it parts from the one most like it. They are in order.
void add_forks(std::span<LongName* const> alike) {
  const auto shared = [&](std::size_t a, std::size_t b) -> std::size_t {
    if (b >= alike.size()) return 0;
    const auto& letters = alike[a]->letters;
    return static_cast<std::size_t>(std::ranges::mismatch(letters, alike[b]->letters).in1 -
                                    letters.begin());
  };
  for (std::size_t i = 0; i < alike.size(); ++i) {
    std::vector<std::size_t>& forks = alike[i]->forks;
    forks.insert(forks.begin(), std::max(shared(i, i - 1), shared(i, i + 1)));
  }
}

}  // namespace

std::vector<std::string_view> characters(std::string_view text) {
  std::vector<std::string_view> found;
  while (!text.empty()) {
    std::size_t length = 1;
    while (length < text.size() && (static_cast<unsigned char>(text[length]) & 0xC0U) == 0x80) {
      ++length;
    }
    found.push_back(text.substr(0, length));
    text.remove_prefix(length);
  }
  return found;
}

std::vector<std::string> short_names(const std::vector<std::string>& names, double room,
                                     const CharacterWidth& width_of) {
  const auto fits = [&](std::string_view text) {
    double width = 0;
    for (const std::string_view letter : characters(text)) width += width_of ? width_of(letter) : 1;
    return width <= room;
  };
  std::map<std::string_view, LongName> long_names;
  for (const std::string& name : names) {
    if (!fits(name)) long_names[name].letters = characters(name);
  }
  for (int round = 0; round < kShorteningRounds; ++round) {
    std::map<std::string, std::vector<LongName*>> by_text;
    for (auto& [whole, name] : long_names) by_text[cut_to_fit(name, fits)].push_back(&name);
    if (by_text.size() == long_names.size()) break;
    for (const auto& [text, alike] : by_text) {
      if (alike.size() > 1) add_forks(alike);
    }
  }
  std::vector<std::string> texts = names;
  for (std::string& text : texts) {
    const auto found = long_names.find(text);
    if (found != long_names.end()) text = cut_to_fit(found->second, fits);
  }
  return texts;
}

}  // namespace truemap
