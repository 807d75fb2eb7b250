/* What the fuzz targets share. */
#ifndef KEYBONE_TESTS_FUZZ_FUZZ_H
#define KEYBONE_TESTS_FUZZ_FUZZ_H

#include "keybone/base/buffer.h"

#include <stdint.h>
#include <stdlib.h>

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size);

/* A promise that is broken counts as a crash. */
static inline void hold(bool promise)
{
    if (!promise)
        abort();
}

/* With the 0 byte after it that every reader counts on. */
static inline Buffer text_of(const uint8_t *data, size_t size)
{
    Buffer text = {0};
    buffer_append(&text, (const char *)data, size);
    return text;
}

#endif
