#include "index/solid/box_hash.h"

/* The buckets of an item, by their low bits; SIZE_MAX for a cell that it does not meet. It is
 * always in the first, so that those buckets together list every item once. */
static void list_buckets(const sc_box_hash *hash, const sc_boxed *item, size_t buckets[4]) {
    const uint32_t level = item->level;
    const uint64_t column = sc_hash_cell(item->box.low_x, level);
    const uint64_t row = sc_hash_cell(item->box.low_y, level);
    const bool wide = sc_hash_cell(item->box.high_x, level) != column;
    const bool tall = sc_hash_cell(item->box.high_y, level) != row;
    for (uint32_t i = 0; i < 4; i++) {
        const uint32_t right = (i ^ (uint32_t)column) & 1, up = (i >> 1 ^ (uint32_t)row) & 1;
        buckets[i] = i == 0 || ((wide || !right) && (tall || !up))
                         ? sc_hash_bucket(hash, level, column + right, row + up)
                         : SIZE_MAX;
    }
}

static void file_item(const sc_box_hash *hash, sc_boxed *item) {
    size_t buckets[4];
    list_buckets(hash, item, buckets);
    for (size_t i = 0; i < 4; i++) {
        if (buckets[i] != SIZE_MAX) {
            item->next[i] = hash->buckets[buckets[i]];
            hash->buckets[buckets[i]] = item;
        }
    }
}

bool sc_box_hash_reserve(sc_box_hash *hash, size_t count, sc_memory *memory) {
    size_t wanted = 4;
    while (wanted < 3 * count) {
        wanted *= 2;
    }
    if (wanted <= hash->bucket_count && wanted >= hash->bucket_count / 4) {
        return true;
    }
    sc_boxed **buckets = sc_allocate(memory, (uint64_t)wanted * sizeof(void *));
    if (!buckets) {
        return wanted <= hash->bucket_count;
    }
    for (size_t i = 0; i < wanted; i++) {
        buckets[i] = NULL;
    }
    sc_boxed **old = hash->buckets;
    const size_t old_count = hash->bucket_count;
    hash->buckets = buckets;
    hash->bucket_count = wanted;
    for (size_t i = 0; i < old_count; i += 4) {
        for (sc_boxed *item = old[i], *next; item; item = next) {
            next = item->next[0];
            file_item(hash, item);
        }
    }
    sc_release(memory, (void *)old);
    return true;
}

void sc_box_hash_insert(sc_box_hash *hash, sc_boxed *item) {
    const sc_box box = item->box;
    const double size = sc_maxd((double)box.high_x - box.low_x, (double)box.high_y - box.low_y);
    int exponent;
    (void)frexp(sc_maxd(size, ldexp(0.5, SC_FINEST_EXPONENT)), &exponent);
    item->level = (uint32_t)(exponent - SC_FINEST_EXPONENT);
    if (hash->in_level[item->level]++ == 0) {
        hash->levels[hash->level_count++] = (uint8_t)item->level;
    }
    file_item(hash, item);
}

void sc_box_hash_remove(sc_box_hash *hash, const sc_boxed *item) {
    size_t buckets[4];
    list_buckets(hash, item, buckets);
    for (size_t i = 0; i < 4; i++) {
        if (buckets[i] != SIZE_MAX) {
            sc_boxed **link = &hash->buckets[buckets[i]];
            while (*link != item) {
                link = &(*link)->next[i];
            }
            *link = item->next[i];
        }
    }
    if (--hash->in_level[item->level] == 0) {
        uint8_t *place = memchr(hash->levels, (int)item->level, hash->level_count);
        *place = hash->levels[--hash->level_count];
    }
}
