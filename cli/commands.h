// Each command has a file of its own.
#pragma once

#include "cli/command.h"

namespace goldlight::cli {

void addApprove(Program& program);
void addCheck(Program& program);
void addDiff(Program& program);
void addExport(Program& program);
void addMerge(Program& program);
void addRender(Program& program);
void addValidate(Program& program);
void addProbe(Program& program);

}  // namespace goldlight::cli
