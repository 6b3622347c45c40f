#include <array>
#include <cstdio>
#include <truemap/generate.hpp>
#include <truemap/report.hpp>

int main() {
  const truemap::Generated roll = truemap::generate("swiss-roll", {.count = 100});
  const std::array maps{truemap::ReportMap{"chart", *roll.chart}};
  std::puts(truemap::make_report(truemap::Data(roll.points.view()), maps).c_str());
}
