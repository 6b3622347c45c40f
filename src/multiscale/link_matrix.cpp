#include "multiscale/link_matrix.hpp"

#include <numeric>
#include <utility>

namespace truemap {
namespace {

using Entry = LinkMatrix::Entry;

std::span<const Entry> directed_row(const LinkMatrix::Directed& directed, const Chunks& blocks,
                                    std::size_t row) {
  const std::size_t block = row / blocks.size;
  const std::size_t width = directed[block].size() / blocks.length(block);
  return std::span(directed[block]).subspan(row % blocks.size * width, width);
}

class Transpose {
 public:
  Transpose(const LinkMatrix::Directed& directed, const Chunks& blocks, Run& run)
      : starts_(blocks.total + 2) {
    const auto for_each_link = [&](auto visit) {
      for (Index row = 0; row < blocks.total; ++row) {
        if (row % blocks.size == 0) run.poll();
        for (const Entry& entry : directed_row(directed, blocks, row)) {
          if (entry.weight > 0) visit(row, entry);
        }
      }
    };
    for_each_link([&](Index, const Entry& entry) { ++starts_[entry.target + 2]; });
    std::partial_sum(starts_.begin(), starts_.end(), starts_.begin());
    entries_.resize(starts_.back());
    for_each_link([&](Index row, const Entry& entry) {
      entries_[starts_[entry.target + 1]++] = {row, entry.weight};
    });
  }

  std::span<const Entry> row(std::size_t number) const {
    return std::span(entries_).subspan(starts_[number], starts_[number + 1] - starts_[number]);
  }

 private:
  std::vector<std::size_t> starts_;
  std::vector<Entry> entries_;
};

}  // namespace

LinkMatrix::LinkMatrix(Directed directed, std::size_t rows, Run& run) : blocks_(directed.size()) {
  const Chunks chunks{rows, kRows};
  const Transpose transpose(directed, chunks, run);
  PerWorker<std::vector<float>> sums(run);
  PerWorker<Block> drafts(run);
  run.parallel_for(chunks.count(), [&](std::size_t chunk, std::size_t worker) {
    std::vector<float>& sum = sums.get(worker, rows);
    Block& draft = drafts.get(worker);
    draft.starts.resize(1);
    draft.targets.clear();
    draft.weights.clear();
    for (std::size_t row = chunks.begin(chunk); row < chunks.end(chunk); ++row) {
      for (const auto entries : {directed_row(directed, chunks, row), transpose.row(row)}) {
        for (const auto& [target, weight] : entries) {
          if (weight > 0 && sum[target] == 0) draft.targets.push_back(target);
          sum[target] += weight;
        }
      }
      for (const Index target : std::span(draft.targets).subspan(draft.starts.back())) {
        draft.weights.push_back(std::exchange(sum[target], 0.0F) / 2);
      }
      draft.starts.push_back(static_cast<std::uint32_t>(draft.targets.size()));
    }
    draft.targets.resize(draft.targets.size() + kWidestVector);
    draft.weights.resize(draft.targets.size());
    // The links are most of a large map's memory. A copy has no spare capacity.
    directed[chunk] = std::vector<Entry>();
    blocks_[chunk] = draft;
  });
}

}  // namespace truemap
