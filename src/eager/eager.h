// The builder that runs each op at once.
#pragma once

#include "op/builder.h"

Builder eager_builder(void);
