#pragma once

#include <span>
#include <string>
#include <vector>

#include "truemap/annotations.hpp"

/// What a page without the data must not tell, and what it still does.
namespace truemap::page {

/// The notes that name no column of the data, and none of `features`.
std::vector<std::string> notes_naming_no_feature(std::vector<std::string> notes,
                                                 std::span<const std::string> features);

/// A finding's text without each "(high in 'name')".
std::string text_naming_no_feature(std::string text, std::span<const std::string> features);

/// A note for the page's maker on what looks like free text but was not declared so, if any does.
std::vector<std::string> notes_on_kept_text(const Annotations& annotations);

}  // namespace truemap::page
