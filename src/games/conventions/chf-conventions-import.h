#pragma once

#include "core/chf-importer.h"

extern const ChfImporter chf_conventions_importer;
