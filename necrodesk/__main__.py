"""Where the `necrodesk` command starts. Whatever goes wrong, it ends with a plain message."""

import io
import os
import sys

from necrodesk.starting import building_to_last

with building_to_last():
    from necrodesk.desk import Lost, backups, home
    from necrodesk.errors import Refused
    from necrodesk.gui import launch


def _run() -> None:
    # The usual launch has nothing to parse, so it does not wait for the commands to load.
    if sys.argv[1:] or "_NECRODESK_COMPLETE" in os.environ:
        from necrodesk.cli import necrodesk

        necrodesk(prog_name="necrodesk")
    else:
        launch.open_window(None)


def main() -> None:
    for stream in (sys.stdout, sys.stderr):
        if isinstance(stream, io.TextIOWrapper):
            stream.reconfigure(errors="replace")  # An old console cannot show every name.
    try:
        _run()
    except Lost as lost:
        sys.exit(f"{lost} {backups.advice(lost.path)}".strip())
    except Refused as refusal:
        sys.exit(str(refusal))
    except Exception as error:
        sys.exit(home.report_fault(error))


if __name__ == "__main__":
    main()
