#pragma once

#include <string>

/// Each throws `OptionError` if the name promises a format that the output is not in.
namespace truemap::cli {

void require_map_name(const std::string& path);
void require_model_name(const std::string& path);
void require_points_name(const std::string& path);
void require_table_name(const std::string& path);
void require_plot_name(const std::string& path);

}  // namespace truemap::cli
