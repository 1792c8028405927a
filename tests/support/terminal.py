"""Runs a command on a terminal, types this script's input there, and prints what the command shows.

`script` would do, but macOS's refuses the sockets that Node.js gives a child as its stdio.
"""

import contextlib
import os
import subprocess
import sys
import termios

LOCAL_MODES = 3
END_OF_INPUT = b"\x04"

screen, terminal = os.openpty()
# The systems echo the end of input differently.
modes = termios.tcgetattr(terminal)
modes[LOCAL_MODES] &= ~termios.ECHO
termios.tcsetattr(terminal, termios.TCSANOW, modes)

command = subprocess.Popen(sys.argv[1:], stdin=terminal, stdout=terminal, stderr=terminal)
os.write(screen, sys.stdin.buffer.read() + END_OF_INPUT)
os.close(terminal)
# Once the command has ended, Linux fails the read and macOS returns nothing.
with contextlib.suppress(OSError):
    while shown := os.read(screen, 4096):
        sys.stdout.buffer.write(shown)
sys.exit(command.wait())
