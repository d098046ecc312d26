// Growable arrays. A zeroed list is empty; free(list.at) frees it.
#pragma once

#include <stdbool.h>
#include <stddef.h>

#define LIST(Item) \
  struct {         \
    Item *at;      \
    int count;     \
    int capacity;  \
  }

// Makes room for `extra` more items, so that pushing them cannot fail.
#define LIST_RESERVE(list, extra) \
  list_reserve(&(list).at, &(list).capacity, (long long)(list).count + (extra), sizeof *(list).at)

// False, with `item` not evaluated, when memory runs out.
#define LIST_PUSH(list, ...) (LIST_RESERVE(list, 1) && ((list).at[(list).count++] = (__VA_ARGS__), true))

// After LIST_RESERVE.
#define LIST_APPEND(list, ...) ((list).at[(list).count++] = (__VA_ARGS__))

#define COUNT_OF(array) ((int)(sizeof(array) / sizeof *(array)))

bool list_reserve(void *items_address, int *capacity, long long needed, size_t item_size);

// Releases each of `count` counted objects.
void release_each(const void *objects, int count);
