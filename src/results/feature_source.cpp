#include "results/feature_source.hpp"

namespace truemap {

FeatureSource::FeatureSource(const io::DataSet& input, std::optional<io::LoadedFeatures> given)
    : input_(input),
      given_(std::move(given)),
      words_(given_ ? std::nullopt : words_of(input.annotations)) {}

std::optional<Features> FeatureSource::features() const {
  if (given_) return given_->features();
  if (words_) return words_->features();
  if (input_.options.metric == Metric::Precomputed) return std::nullopt;
  return Features{input_.view(), input_.options.column_names};
}

std::optional<Features> FeatureSource::named_features() const {
  std::optional<Features> all = features();
  if (all && all->names.empty()) all.reset();
  return all;
}

std::optional<Features> FeatureSource::given() const { return given_ ? features() : std::nullopt; }

std::vector<std::string> FeatureSource::notes() const {
  return given_ ? given_->table.notes : std::vector<std::string>();
}

}  // namespace truemap
