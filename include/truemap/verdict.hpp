#pragma once

#include <string>

#include "truemap/check.hpp"

/// A diagnosis in plain words, shared by the terminal, the page and Python. Part of
/// `truemap::truemap`: there is nothing more to link.
namespace truemap {

/// A point whose trustworthiness or continuity is below this counts as clearly faulty. It is where
/// its colour is half full.
inline constexpr double kClearFaultScore = 0.95;

/// Whole sentences, from ranks alone. A figure that is an estimate is preceded by "about".
struct Verdict {
  std::string headline;         ///< Such as "Some false neighbours and few tears."
  std::string advice;           ///< What can and cannot be read from this map.
  std::string neighbors_kept;   ///< The share of true neighbours that the map keeps.
  std::string false_neighbors;  ///< How many points clearly have them.
  std::string tears;            ///< How many points are clearly torn.
  std::string distances;        ///< Whether long distances mean anything.

  /// All of the above as one paragraph.
  std::string text() const;
};

Verdict verdict_of(const Diagnosis& diagnosis);

/// A share from 0 to 1, such as "51%". Only exactly none and all are "0%" and "100%".
std::string percent_text(double share);

/// Three significant digits, or a whole number from a hundred to a million.
std::string number_text(double value);

/// A score to four decimals. Only a perfect score is "1.0000".
std::string score_text(double score);

}  // namespace truemap
