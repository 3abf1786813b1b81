"""Says what Qt lacks on Linux before Qt is imported, since Qt itself would abort and blame the wrong library."""

import ctypes
import os
import sys

from fracas.errors import FracasError

# Each library, with its package on Debian and Ubuntu.
DRAWING = {
    "libEGL.so.1": "libegl1",
    "libGL.so.1": "libgl1",
    "libglib-2.0.so.0": "libglib2.0-0",
    "libdbus-1.so.3": "libdbus-1-3",
    "libfontconfig.so.1": "libfontconfig1",
    "libxkbcommon.so.0": "libxkbcommon0",
}
X11 = {
    "libxcb-cursor.so.0": "libxcb-cursor0",
    "libxcb-icccm.so.4": "libxcb-icccm4",
    "libxcb-keysyms.so.1": "libxcb-keysyms1",
    "libxcb-shape.so.0": "libxcb-shape0",
    "libxcb-image.so.0": "libxcb-image0",
    "libxcb-render-util.so.0": "libxcb-render-util0",
    "libxcb-xkb.so.1": "libxcb-xkb1",
    "libxkbcommon-x11.so.0": "libxkbcommon-x11-0",
}


def check(window: bool) -> None:
    """Raise FracasError unless Qt can draw here and, with `window`, show what it draws."""
    if sys.platform != "linux":
        return
    platform = _platform() if window else "offscreen"
    problems = []
    needed = DRAWING if platform not in ("xcb", "") else DRAWING | X11
    if missing := [library for library in needed if not _loads(library)]:
        problems.append(
            f"Qt needs system libraries that are not installed: {', '.join(missing)}.\n"
            f"On Debian or Ubuntu, install them with:\n"
            f"  sudo apt-get install {' '.join(needed[library] for library in missing)} fonts-dejavu-core"
        )
    if not platform or (platform == "xcb" and not os.environ.get("DISPLAY")):
        problems.append(
            "There is no display to open the window on (DISPLAY is not set). "
            "Start Fracas from a desktop; the commands under `fracas --help` need none."
        )
    elif platform == "xcb" and not missing and not _x_answers():
        problems.append(f"The display “{os.environ['DISPLAY']}” does not answer, so the window cannot open.")
    if problems:
        raise FracasError("\n".join(problems))


def _platform() -> str:
    """The plugin that Qt will try first, or nothing if there is no display."""
    if chosen := os.environ.get("QT_QPA_PLATFORM"):
        return chosen.split(";")[0].split(":")[0]
    return "wayland" if os.environ.get("WAYLAND_DISPLAY") else "xcb" if os.environ.get("DISPLAY") else ""


def _loads(library: str) -> bool:
    """Qt loads the same libraries a moment later, so this costs no time of its own."""
    try:
        ctypes.CDLL(library)
    except OSError:
        return False
    return True


def _x_answers() -> bool:
    """The connection is left open: an X server resets when its last client leaves, and would turn Qt away."""
    xcb = ctypes.CDLL("libxcb.so.1")
    xcb.xcb_connect.restype = ctypes.c_void_p
    return not xcb.xcb_connection_has_error(ctypes.c_void_p(xcb.xcb_connect(None, None)))
