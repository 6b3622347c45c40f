#include "report/legend.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <array>
#include <cmath>

#include "truemap/verdict.hpp"

namespace truemap::svg {
namespace {

constexpr double kKeySide = 75;
constexpr double kGrayKeyX = 668;

void draw_two_way_key(Canvas& canvas, double top) {
  constexpr int kSteps = 5;
  constexpr double kCell = kKeySide / kSteps;
  const Box key{kMargin + 16, top, kKeySide, kKeySide};
  for (int f = 0; f < kSteps; ++f) {
    for (int t = 0; t < kSteps; ++t) {
      canvas.rectangle({key.x + f * kCell, key.bottom() - (t + 1) * kCell, kCell, kCell},
                       two_way_color(f / (kSteps - 1.0), t / (kSteps - 1.0)));
    }
  }
  canvas.frame(key, {kFaintInk, 0.6});
  Font font{.size = 11, .color = kFaintInk, .anchor = Anchor::Middle};
  canvas.text({key.center().x, key.bottom() + 13}, "more false →", font);
  font.upright = true;
  canvas.text({key.x - 6, key.center().y}, "more torn →", font);
}

void draw_two_way_words(Canvas& canvas, double top) {
  struct Entry {
    Color color;
    std::string_view name;
    std::string_view meaning;
  };
  const std::array<Entry, 4> entries{{
      {two_way_color(0, 0), "Faithful", "neighbours in the map are neighbours in the data"},
      {two_way_color(1, 0), "False neighbours", "close in the map, but far apart in the data"},
      {two_way_color(0, 1), "Torn", "close in the data, but far apart in the map"},
      {two_way_color(1, 1), "Both", "torn from true neighbours and set among false ones"},
  }};
  Box swatch{kMargin + kKeySide + 44, top, 15, 15};
  for (const Entry& entry : entries) {
    canvas.rectangle(swatch, entry.color);
    canvas.frame(swatch, {kFaintInk, 0.6});
    canvas.text({swatch.x + 23, swatch.y + 12}, entry.name, {.bold = true});
    canvas.text({swatch.x + 158, swatch.y + 12}, entry.meaning);
    swatch.y += 20;
  }
}

void draw_gray_key(Canvas& canvas, double top, double scale) {
  constexpr int kSteps = 24;
  const Box bar{kGrayKeyX, top + 40, kPageWidth - kMargin - kGrayKeyX, 15};
  canvas.text({bar.x, top + 12}, "Pressure", {.bold = true});
  canvas.text({bar.x, top + 32}, "summed squared errors of distance within σ");
  for (int i = 0; i < kSteps; ++i) {
    const double from = bar.width * i / kSteps;
    canvas.rectangle({bar.x + from, bar.y, bar.width - from, bar.height},
                     gray_color(i / (kSteps - 1.0)));
  }
  canvas.frame(bar, {kFaintInk, 0.6});
  const auto mark = [&](double pressure, std::string_view more, Anchor anchor) {
    canvas.text({bar.x + bar.width * pressure_level(pressure, scale), bar.bottom() + 14},
                fmt::format("{}{}", number_text(pressure), more),
                {.size = 11, .color = kFaintInk, .anchor = anchor});
  };
  mark(0, "", Anchor::Start);
  mark(scale / 16, "", Anchor::Middle);
  mark(scale / 4, "", Anchor::Middle);
  mark(scale, " or more", Anchor::End);
}

}  // namespace

double draw_legend(Canvas& canvas, double top, std::optional<double> pressure_scale,
                   std::string_view caption, double fault_range) {
  canvas.line({kMargin, top}, {kPageWidth - kMargin, top}, {kRule});
  draw_two_way_key(canvas, top + 16);
  draw_two_way_words(canvas, top + 16);
  if (pressure_scale) draw_gray_key(canvas, top + 16, *pressure_scale);
  return canvas.paragraph(
      {kMargin, top + kKeySide + 54}, kPageWidth - 2 * kMargin,
      fmt::format(
          "{} A colour is full where a point's trustworthiness or continuity is {:.2g} or less.{}",
          caption, 1 - fault_range,
          fault_range == kDefaultFaultRange
              ? ""
              : " This scale is fitted to a map that would be largely "
                "dark on the usual one, so pale is not faithful."),
      kSmallPrint);
}

}  // namespace truemap::svg
