// Each command has a file of its own.
#pragma once

#include "cli/command.h"

namespace goldlight::cli {

void addRender(Program& program);

}  // namespace goldlight::cli
