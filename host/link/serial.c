#include "host/link/serial.h"

#include "host/base/memory.h"
#include <errno.h>
#include <fcntl.h>
#include <grp.h>
#include <string.h>
#include <sys/file.h>
#include <sys/ioctl.h>
#include <sys/stat.h>
#include <unistd.h>

#define TOUCH_BAUD 1200

static const struct rate {
    uint32_t baud;
    speed_t speed;
} rates[] = {
    {1200, B1200},       {2400, B2400},       {4800, B4800},       {9600, B9600},
    {19200, B19200},     {38400, B38400},     {57600, B57600},     {115200, B115200},
    {230400, B230400},   {460800, B460800},   {500000, B500000},   {576000, B576000},
    {921600, B921600},   {1000000, B1000000}, {1152000, B1152000}, {1500000, B1500000},
    {2000000, B2000000}, {2500000, B2500000}, {3000000, B3000000}, {4000000, B4000000},
};

static const struct rate *find_rate(uint32_t baud, struct error *error) {
    for (const struct rate *rate = rates; rate < rates + COUNT_OF(rates); rate++) {
        if (rate->baud == baud) {
            return rate;
        }
    }
    fail(error, "a serial port cannot be set to %u baud. It can to %u", baud, rates[0].baud);
    for (size_t index = 1; index < COUNT_OF(rates); index++) {
        fail(error, "%s, %u", error->text, rates[index].baud);
    }
    return NULL;
}

bool serial_check_baud(uint32_t baud, struct error *error) {
    return find_rate(baud, error) != NULL;
}

static bool explain_forbidden(const char *path, struct error *error) {
    struct stat status;
    const struct group *group = stat(path, &status) == 0 ? getgrgid(status.st_gid) : NULL;
    const char *name = group && group->gr_gid != 0 ? group->gr_name : "dialout";
    return fail(error,
                "%s: permission denied. Join the port's group with `sudo usermod -aG %s $USER`, "
                "and log in again",
                path, name);
}

static bool explain(const char *path, int cause, struct error *error) {
    switch (cause) {
    case ENOENT:
    case ENODEV:
    case ENXIO:
        return fail(error,
                    "%s: no such port. Is the board plugged in, with a cable that carries data? "
                    "`rayquilt ports` lists those that are",
                    path);
    case EBUSY:
        return fail(error,
                    "%s: the port is busy. Close the serial monitor or the other rayquilt that is "
                    "using it; `fuser` names the process",
                    path);
    case EACCES:
    case EPERM:
        return explain_forbidden(path, error);
    case ENOTTY:
    case EISDIR:
        return fail(error, "%s is not a serial port. `rayquilt ports` lists those that are", path);
    default:
        return fail(error, "%s: %s", path, strerror(cause));
    }
}

static bool make_raw(const struct serial *serial, speed_t speed) {
    struct termios raw = serial->found;
    cfmakeraw(&raw);
    raw.c_iflag &= ~(tcflag_t)(IXOFF | IXANY | INPCK);
    raw.c_cflag &= ~(tcflag_t)CRTSCTS;
    /* The second stop bit gives a bit-banged receiver time to put each byte away. */
    raw.c_cflag |= CLOCAL | CREAD | CSTOPB;
    return cfsetspeed(&raw, speed) == 0 && tcsetattr(serial->line, TCSANOW, &raw) == 0 &&
           tcflush(serial->line, TCIFLUSH) == 0;
}

/* flock() rather than TIOCEXCL, which would outlast a killed process on a pty. */
static bool lock(const struct serial *serial, const char *path, struct error *error) {
    if (flock(serial->line, LOCK_EX | LOCK_NB) == 0) {
        return true;
    }
    return errno == EWOULDBLOCK
               ? explain(path, EBUSY, error)
               : fail(error, "%s: cannot lock the port: %s", path, strerror(errno));
}

bool serial_open(struct serial *serial, const char *path, uint32_t baud, struct error *error) {
    const struct rate *rate = find_rate(baud, error);
    if (!rate) {
        return false;
    }
    serial->line = open(path, O_RDWR | O_NOCTTY | O_NONBLOCK | O_CLOEXEC);
    if (serial->line < 0) {
        return explain(path, errno, error);
    }
    bool ready = lock(serial, path, error) &&
                 ((tcgetattr(serial->line, &serial->found) == 0 && make_raw(serial, rate->speed)) ||
                  explain(path, errno, error));
    if (!ready) {
        close(serial->line);
    }
    return ready;
}

bool serial_set_baud(struct serial *serial, uint32_t baud, struct error *error) {
    const struct rate *rate = find_rate(baud, error);
    return rate && (make_raw(serial, rate->speed) || fail(error, "%s", strerror(errno)));
}

bool serial_touch(const char *path, struct error *error) {
    struct serial serial;
    if (!serial_open(&serial, path, TOUCH_BAUD, error)) {
        return false;
    }
    /* The rate is not put back, since a board may look at it only when DTR drops. */
    ioctl(serial.line, TIOCMBIC, &(int){TIOCM_DTR});
    close(serial.line);
    return true;
}

void serial_close(struct serial *serial) {
    /* Closing would wait for a stuck device to take what is left. */
    tcflush(serial->line, TCOFLUSH);
    tcsetattr(serial->line, TCSANOW, &serial->found);
    close(serial->line);
}
