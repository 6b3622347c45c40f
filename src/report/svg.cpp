#include "report/svg.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <cmath>
#include <vector>

#include "base/short_names.hpp"

namespace truemap::svg {
namespace {

constexpr double kLineHeight = 1.35;

// Tenths of a unit are finer than print shows, and keep the file small.
double rounded(double value) { return std::round(value * 10) / 10; }

std::string hex(Color color) {
  return fmt::format("#{:02x}{:02x}{:02x}", color.red, color.green, color.blue);
}

std::string_view escaped_character(std::string_view character) {
  if (character == "&") return "&amp;";
  if (character == "<") return "&lt;";
  if (character == ">") return "&gt;";
  // XML has no way to write these.
  const bool is_control = static_cast<unsigned char>(character[0]) < ' ';
  if (is_control || character == "\uFFFE" || character == "\uFFFF") return "\uFFFD";
  return character;
}

std::string escaped(std::string_view text) {
  std::string safe;
  for (const std::string_view character : characters(text)) safe += escaped_character(character);
  return safe;
}

// In ems. Characters of three bytes or more are mostly full-width.
double character_width(std::string_view character) {
  if (character.size() > 2) return 1;
  if (std::string_view(" .,:;()-fijlrt").find(character) != std::string_view::npos) return 0.32;
  if (std::string_view("mwMW%@").find(character) != std::string_view::npos) return 0.92;
  return character[0] >= 'A' && character[0] <= 'Z' ? 0.72 : 0.58;
}

std::string attributes(const Pen& pen) {
  return fmt::format(R"(stroke="{}" stroke-width="{:.3g}"{})", hex(pen.color), pen.width,
                     pen.dashed ? R"( stroke-dasharray="4 4")" : "");
}

std::string attributes(const Box& box) {
  return fmt::format(R"(x="{}" y="{}" width="{}" height="{}")", rounded(box.x), rounded(box.y),
                     rounded(box.width), rounded(box.height));
}

}  // namespace

double text_width(std::string_view text, double size) {
  double ems = 0;
  for (const std::string_view character : characters(text)) ems += character_width(character);
  return ems * size;
}

std::vector<std::string> shorten(const std::vector<std::string>& names, double size, double width) {
  return short_names(names, width / size, character_width);
}

std::string line_path(std::span<const Point> points) {
  std::string path;
  for (const Point& point : points) {
    path += fmt::format("{}{} {}", path.empty() ? 'M' : ' ', rounded(point.x), rounded(point.y));
  }
  return path;
}

std::string polygon_path(std::span<const Point> corners) { return line_path(corners) + 'z'; }

// Some viewers drop a line of no length at all.
std::string dot_path(Point at) { return line_path({&at, 1}) + "h.01"; }

void Canvas::text(Point at, std::string_view text, const Font& font) {
  constexpr std::array kAnchors{"", R"( text-anchor="middle")", R"( text-anchor="end")"};
  const std::string place = fmt::format(
      R"(x="{0}" y="{1}" font-size="{2}"{3}{4}{5})", rounded(at.x), rounded(at.y), font.size,
      kAnchors[static_cast<std::size_t>(font.anchor)], font.bold ? R"( font-weight="bold")" : "",
      font.upright ? fmt::format(" transform=\"rotate(-90 {} {})\"", rounded(at.x), rounded(at.y))
                   : "");
  if (font.halo) {
    body_ += fmt::format("<text {} fill=\"#fff\" {}>{}</text>\n", place,
                         attributes(Pen{kWhite, font.size / 4}), escaped(text));
  }
  body_ += fmt::format("<text {} fill=\"{}\">{}</text>\n", place, hex(font.color), escaped(text));
}

double Canvas::paragraph(Point at, double width, std::string_view text, const Font& font) {
  // A system without Helvetica or its like falls back on a wider font.
  constexpr double kWidestFallback = 1.06;
  while (!text.empty()) {
    std::size_t end = text.size();
    while (kWidestFallback * text_width(text.substr(0, end), font.size) > width) {
      const std::size_t space = text.substr(0, end).rfind(' ');
      if (space == std::string_view::npos) break;
      end = space;
    }
    // One word may be wider than the line.
    this->text(at, shorten({std::string(text.substr(0, end))}, font.size, width)[0], font);
    text.remove_prefix(std::min(end + 1, text.size()));
    at.y += kLineHeight * font.size;
  }
  return at.y;
}

void Canvas::rectangle(const Box& box, Color fill) {
  body_ += fmt::format("<rect {} fill=\"{}\"/>\n", attributes(box), hex(fill));
}

void Canvas::frame(const Box& box, const Pen& pen) {
  body_ += fmt::format("<rect {} fill=\"none\" {}/>\n", attributes(box), attributes(pen));
}

void Canvas::line(Point from, Point to, const Pen& pen) {
  stroke(line_path(std::array{from, to}), pen);
}

void Canvas::circle(Point at, double radius, Color fill, const Pen& outline) {
  body_ += fmt::format("<circle cx=\"{}\" cy=\"{}\" r=\"{}\" fill=\"{}\" {}/>\n", rounded(at.x),
                       rounded(at.y), radius, hex(fill), attributes(outline));
}

void Canvas::ring(Point at, double radius, const Pen& pen) {
  body_ += fmt::format("<circle cx=\"{}\" cy=\"{}\" r=\"{}\" fill=\"none\" {}/>\n", rounded(at.x),
                       rounded(at.y), radius, attributes(pen));
}

void Canvas::stroke(std::string_view path, const Pen& pen) {
  body_ += fmt::format("<path fill=\"none\" {} d=\"{}\"/>\n", attributes(pen), path);
}

void Canvas::fill(std::string_view path, Color fill, const Pen& outline) {
  body_ += fmt::format("<path fill=\"{}\" {} d=\"{}\"/>\n", hex(fill), attributes(outline), path);
}

std::string Canvas::finish(double width, double height, std::string_view title) const {
  return fmt::format(
      R"(<?xml version="1.0" encoding="UTF-8"?>
<svg xmlns="http://www.w3.org/2000/svg" width="{0}" height="{1}" viewBox="0 0 {0} {1}"
 font-family="Helvetica, Arial, 'Liberation Sans', sans-serif"
 stroke-linecap="round" stroke-linejoin="round">
<title>{2}</title>
<rect width="{0}" height="{1}" fill="#fff"/>
{3}</svg>
)",
      std::ceil(width), std::ceil(height), escaped(title), body_);
}

}  // namespace truemap::svg
