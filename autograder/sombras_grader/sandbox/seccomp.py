"""A seccomp filter that allows the system calls of a computation, and no others.

So there are no sockets, no new processes, no signals to others, no ptrace and no changes to a
file's mode, owner or times, whatever the kernel's version of Landlock covers.
"""

import errno
import os
import platform
import socket
import struct
from functools import cache

# Each call's number on x86-64 and on 64-bit Arm, which lacks the oldest.
# fmt: off
_ALLOWED: dict[str, tuple[int, int | None]] = {
    # Files: Landlock decides which.
    "read": (0, 63), "write": (1, 64), "readv": (19, 65), "writev": (20, 66), "pread64": (17, 67),
    "pwrite64": (18, 68), "close": (3, 57), "lseek": (8, 62), "dup": (32, 23), "dup2": (33, None),
    "dup3": (292, 24), "pipe": (22, None), "pipe2": (293, 59), "stat": (4, None), "fstat": (5, 80),
    "lstat": (6, None), "newfstatat": (262, 79), "statx": (332, 291), "statfs": (137, 43),
    "fstatfs": (138, 44), "access": (21, None), "faccessat": (269, 48), "faccessat2": (439, 439),
    "readlink": (89, None), "readlinkat": (267, 78), "getdents64": (217, 61), "getcwd": (79, 17),
    "chdir": (80, 49), "fchdir": (81, 50), "mkdir": (83, None), "mkdirat": (258, 34),
    "rmdir": (84, None), "unlink": (87, None), "unlinkat": (263, 35), "rename": (82, None),
    "renameat": (264, 38), "renameat2": (316, 276), "ftruncate": (77, 46), "fsync": (74, 82),
    "fdatasync": (75, 83), "umask": (95, 166),
    # Memory.
    "mmap": (9, 222), "munmap": (11, 215), "mremap": (25, 216), "mprotect": (10, 226),
    "madvise": (28, 233), "msync": (26, 227), "brk": (12, 214),
    # Its own signals and threads.
    "rt_sigaction": (13, 134), "rt_sigprocmask": (14, 135), "rt_sigreturn": (15, 139),
    "rt_sigtimedwait": (128, 137), "rt_sigsuspend": (130, 133), "sigaltstack": (131, 132),
    "restart_syscall": (219, 128), "pause": (34, None), "alarm": (37, None),
    "getitimer": (36, 102), "setitimer": (38, 103), "futex": (202, 98),
    "set_robust_list": (273, 99), "rseq": (334, 293), "set_tid_address": (218, 96),
    "sched_yield": (24, 124), "exit": (60, 93), "exit_group": (231, 94),
    # Facts about itself and the machine.
    "sched_getaffinity": (204, 123), "getcpu": (309, 168), "getpid": (39, 172),
    "getppid": (110, 173), "gettid": (186, 178), "getuid": (102, 174), "geteuid": (107, 175),
    "getgid": (104, 176), "getegid": (108, 177), "getrusage": (98, 165), "times": (100, 153),
    "sysinfo": (99, 179), "uname": (63, 160), "getrandom": (318, 278), "getrlimit": (97, 163),
    # Time and waiting.
    "clock_gettime": (228, 113), "clock_getres": (229, 114), "clock_nanosleep": (230, 115),
    "nanosleep": (35, 101), "gettimeofday": (96, 169), "time": (201, None), "poll": (7, None),
    "ppoll": (271, 73), "select": (23, None), "pselect6": (270, 72), "epoll_create1": (291, 20),
    "epoll_ctl": (233, 21), "epoll_wait": (232, None), "epoll_pwait": (281, 22),
    "eventfd2": (290, 19),
    # Streams that are already connected: the one to the judge, and asyncio's to itself.
    "sendto": (44, 206), "recvfrom": (45, 207), "getsockname": (51, 204), "getsockopt": (55, 209),
}
_CONDITIONAL: dict[str, tuple[int, int | None]] = {
    "open": (2, None), "openat": (257, 56), "clone": (56, 220), "kill": (62, 129),
    "tgkill": (234, 131), "prlimit64": (302, 261), "fcntl": (72, 25), "ioctl": (16, 29),
    "socketpair": (53, 199),
}
# fmt: on
_ARCHITECTURES = {"x86_64": (0, 0xC000003E), "aarch64": (1, 0xC00000B7)}  # column, AUDIT_ARCH
_FIRST_RECENT_CALL = 424  # The C library has a fallback for these if they seem not to exist.
_CLONE_THREAD = 0x10000
_ALL_BITS = 0xFFFFFFFF

_LOAD, _AND, _IF_EQUAL, _IF_AT_LEAST, _RETURN = 0x20, 0x54, 0x15, 0x35, 0x06
_INSTRUCTION = struct.Struct("HBBI")  # operation, jump if true, jump if false, operand
_ALLOW = _INSTRUCTION.pack(_RETURN, 0, 0, 0x7FFF0000)
_DENY = _INSTRUCTION.pack(_RETURN, 0, 0, 0x00050000 | errno.EPERM)
_ABSENT = _INSTRUCTION.pack(_RETURN, 0, 0, 0x00050000 | errno.ENOSYS)


def program(pid: int) -> bytes:
    """Return the filter for the process `pid`, as classic BPF."""
    # Before its third version, Landlock let O_TRUNC empty a file opened only for reading.
    modes = [0, 1, 2, os.O_WRONLY | os.O_TRUNC, os.O_RDWR | os.O_TRUNC]
    conditions = {  # the argument's position, a mask, and the values allowed
        "open": (1, 3 | os.O_TRUNC, modes),
        "openat": (2, 3 | os.O_TRUNC, modes),
        "clone": (0, _CLONE_THREAD, [_CLONE_THREAD]),
        "kill": (0, _ALL_BITS, [pid]),
        "tgkill": (0, _ALL_BITS, [pid]),
        "prlimit64": (0, _ALL_BITS, [0]),
        # Duplicates, flags and locks; not F_SETOWN, which aims signals at another process.
        "fcntl": (1, _ALL_BITS, [*range(8), 1030]),
        "ioctl": (1, _ALL_BITS, [0x5421, 0x5450, 0x5451]),  # FIONBIO, FIONCLEX, FIOCLEX
        # One end of a datagram pair could still write to any named socket.
        "socketpair": (1, 0xF, [socket.SOCK_STREAM]),
    }
    column, _ = _ARCHITECTURES[platform.machine()]
    parts = [_unconditional()]
    for name, (position, mask, values) in conditions.items():
        if (number := _CONDITIONAL[name][column]) is not None:
            test = [_step(_LOAD, 16 + 8 * position), _step(_AND, mask)]
            test += [_allow_if(value) for value in values] + [_DENY]
            block = b"".join(test)
            parts += [_step(_IF_EQUAL, number, otherwise=len(block) // _INSTRUCTION.size), block]
    return b"".join([*parts, _step(_IF_AT_LEAST, _FIRST_RECENT_CALL, otherwise=1), _ABSENT, _DENY])


@cache
def _unconditional() -> bytes:
    column, architecture = _ARCHITECTURES[platform.machine()]
    numbers = [number for row in _ALLOWED.values() if (number := row[column]) is not None]
    # A call made through another architecture's interface has other numbers.
    start = [_step(_LOAD, 4), _step(_IF_EQUAL, architecture, then=1), _DENY, _step(_LOAD, 0)]
    return b"".join([*start, *map(_allow_if, numbers)])


def _allow_if(value: int) -> bytes:
    return _step(_IF_EQUAL, value, otherwise=1) + _ALLOW


def _step(operation: int, operand: int, then: int = 0, otherwise: int = 0) -> bytes:
    return _INSTRUCTION.pack(operation, then, otherwise, operand)
