#include "report/chart.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <cmath>
#include <utility>

namespace truemap::svg {
namespace {

constexpr double kSpare = 0.07;
constexpr double kTickSize = 11;

// The least of 1, 2 and 5 times a power of ten that is not below `rough`.
double round_step(double rough) {
  const double power = std::pow(10, std::floor(std::log10(rough)));
  for (const double times : {1, 2, 5}) {
    if (times * power >= rough) return times * power;
  }
  return 10 * power;
}

// As "3e8", since "3e+08" would reach the axis's title.
std::string tick_text(double value) {
  std::string text = fmt::format("{:g}", value);
  const std::size_t mark = text.find('e');
  if (mark == std::string::npos) return text;
  return fmt::format("{}e{}", text.substr(0, mark), std::stoi(text.substr(mark + 1)));
}

}  // namespace

double Axis::fraction(double value) const {
  value = std::clamp(value, low, high);
  return logarithmic ? std::log(value / low) / std::log(high / low) : (value - low) / (high - low);
}

std::vector<double> Axis::ticks(double wanted) const {
  const double from = logarithmic ? std::log10(low) : low;
  const double to = logarithmic ? std::log10(high) : high;
  const double step = round_step((to - from) / wanted);
  // A short logarithmic axis gets half decades: 10, 30, 100.
  const double used = logarithmic && step < 1 ? 0.5 : step;
  std::vector<double> found;
  for (auto i = std::llround(std::floor(from / used)); static_cast<double>(i - 1) * used <= to;
       ++i) {
    double tick = static_cast<double>(i) * used;
    if (logarithmic) tick = std::pow(10, std::floor(tick)) * (tick == std::floor(tick) ? 1 : 3);
    if (tick >= low && tick <= high) found.push_back(tick);
  }
  return found;
}

Axis fault_axis(std::string title, std::span<const double> values, double logarithmic_from) {
  const auto [low, high] = std::ranges::minmax(values);
  if (low > 0 && high > logarithmic_from * low) {
    const double spare = std::pow(high / low, kSpare);
    return {title + " (log scale)", low / spare, high * spare, true};
  }
  const double spare = high > 0 ? kSpare * std::max(high - low, high / 100) : 1;
  return {std::move(title), std::max(low - spare, 0.0), high + spare};
}

Point Chart::at(double x_value, double y_value) const {
  return {box.x + box.width * x.fraction(x_value), box.bottom() - box.height * y.fraction(y_value)};
}

void Chart::draw_axes(Canvas& canvas) const {
  for (const double tick : x.ticks(std::max(4.0, box.width / 60))) {
    const double place = at(tick, y.low).x;
    canvas.line({place, box.y}, {place, box.bottom()}, {kRule});
    canvas.text({place, box.bottom() + 14}, tick_text(tick),
                {.size = kTickSize, .color = kFaintInk, .anchor = Anchor::Middle});
  }
  double widest = 0;
  for (const double tick : y.ticks(std::max(4.0, box.height / 45))) {
    const double place = at(x.low, tick).y;
    canvas.line({box.x, place}, {box.right(), place}, {kRule});
    canvas.text({box.x - 4, place + 4}, tick_text(tick),
                {.size = kTickSize, .color = kFaintInk, .anchor = Anchor::End});
    widest = std::max(widest, text_width(tick_text(tick), kTickSize));
  }
  canvas.frame(box, {kFaintInk, 0.8});
  canvas.text({box.center().x, box.bottom() + 30}, x.title, {.size = 12, .anchor = Anchor::Middle});
  canvas.text({box.x - widest - 10, box.center().y}, y.title,
              {.size = 12, .anchor = Anchor::Middle, .upright = true});
}

}  // namespace truemap::svg
