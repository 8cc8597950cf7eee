/* Writes the sample WAD to the file named, for the command's tests and as a fuzzer's seed. */
#include "sample_wad.h"

#include <stdio.h>

int main(int argc, char **argv) {
    FILE *file = argc == 2 ? fopen(argv[1], "wb") : NULL;
    if (file == NULL) {
        fputs("usage: write_wad FILE, where FILE can be written\n", stderr);
        return 1;
    }
    sample_wad wad = sample_wad_make();
    size_t written = fwrite(wad.bytes, 1, wad.size, file);
    return fclose(file) != 0 || written != wad.size;
}
