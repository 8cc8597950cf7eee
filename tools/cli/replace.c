#include "cli/replace.h"

#include <errno.h>
#include <signal.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>

enum { PATH_ROOM = 4096 };

/* Static, so that a signal handler can remove the temporary file. */
static char target[PATH_ROOM], temporary[PATH_ROOM + 32];
static volatile sig_atomic_t pending;

/* The temporary name is short, in case the target's is as long as a name can be. */
static bool choose_names(const char *path, const char *slashes) {
    if (strlen(path) >= PATH_ROOM) {
        errno = ENAMETOOLONG;
        return false;
    }
    size_t folder = strlen(path);
    while (folder > 0 && strchr(slashes, path[folder - 1]) == NULL) {
        folder--;
    }
    snprintf(target, sizeof target, "%s", path);
    snprintf(temporary, sizeof temporary, "%.*s.segcast-XXXXXX", (int)folder, path);
    return true;
}

#ifdef _WIN32
#include <fcntl.h>
#include <io.h>
#include <windows.h>

static FILE *open_temporary;

/* Runs on a thread of its own, and a file that is open cannot be removed. */
static BOOL WINAPI remove_on_interrupt(DWORD event) {
    (void)event;
    if (pending) {
        _close(_fileno(open_temporary));
        remove(temporary);
    }
    return FALSE;
}

void replace_prepare_process(void) {
    _setmode(_fileno(stdout), _O_BINARY);
    SetConsoleCtrlHandler(remove_on_interrupt, TRUE);
}

FILE *replace_open(const char *path) {
    if (_stricmp(path, "nul") == 0 || _stricmp(path, "con") == 0 ||
        strncmp(path, "\\\\.\\", 4) == 0) {
        return fopen(path, "wb");
    }
    if (!choose_names(path, "/\\:") || _mktemp(temporary) == NULL) {
        return NULL;
    }
    int descriptor =
        _open(temporary, _O_CREAT | _O_EXCL | _O_WRONLY | _O_BINARY, _S_IREAD | _S_IWRITE);
    open_temporary = descriptor >= 0 ? _fdopen(descriptor, "wb") : NULL;
    pending = descriptor >= 0;
    return open_temporary;
}

static bool move_into_place(void) {
    errno = EACCES;
    return MoveFileExA(temporary, target, MOVEFILE_REPLACE_EXISTING) != 0;
}
#else
#include <unistd.h>

static void remove_and_die(int number) {
    if (pending) {
        unlink(temporary);
    }
    raise(number);
}

void replace_prepare_process(void) {
    static const int fatal[] = {SIGINT, SIGTERM, SIGHUP};
    signal(SIGPIPE, SIG_IGN);
    signal(SIGXFSZ, SIG_IGN);
    for (size_t i = 0; i < sizeof fatal / sizeof *fatal; i++) {
        struct sigaction action;
        if (sigaction(fatal[i], NULL, &action) == 0 && action.sa_handler != SIG_IGN) {
            action.sa_handler = remove_and_die;
            action.sa_flags = (int)SA_RESETHAND;
            sigaction(fatal[i], &action, NULL);
        }
    }
}

static FILE *create_beside(const char *path, mode_t permissions) {
    int descriptor = choose_names(path, "/") ? mkstemp(temporary) : -1;
    if (descriptor < 0) {
        return NULL;
    }
    pending = 1;
    fchmod(descriptor, permissions); /* some file systems have none to set */
    return fdopen(descriptor, "wb");
}

static bool is_standard_output(const struct stat *file) {
    struct stat out;
    return fstat(STDOUT_FILENO, &out) == 0 && out.st_dev == file->st_dev &&
           out.st_ino == file->st_ino;
}

FILE *replace_open(const char *path) {
    struct stat old;
    if (stat(path, &old) != 0) {
        mode_t mask = umask(0);
        umask(mask);
        return errno == ENOENT ? create_beside(path, 0666 & ~mask) : NULL;
    }
    if (is_standard_output(&old)) {
        return stdout;
    }
    if (!S_ISREG(old.st_mode)) {
        return fopen(path, "wb");
    }
    /* A link keeps pointing to the file, and the file keeps its permissions. */
    char *real = access(path, W_OK) == 0 ? realpath(path, NULL) : NULL;
    FILE *file = real != NULL ? create_beside(real, old.st_mode & 0777) : NULL;
    int cause = errno;
    free(real);
    errno = cause;
    return file;
}

static bool move_into_place(void) {
    return rename(temporary, target) == 0;
}
#endif

bool replace_commit(void) {
    if (pending && !move_into_place()) {
        return false;
    }
    pending = 0;
    return true;
}

void replace_abandon(void) {
    if (pending) {
        remove(temporary);
        pending = 0;
    }
}
