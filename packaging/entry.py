"""The script behind both executables; the file's name decides which one it is."""

import os
import sys
from pathlib import Path

# The bundle's libraries must not reach programs that it starts, such as the file manager.
if sys.platform == "linux":
    os.environ["LD_LIBRARY_PATH"] = os.environ.get("LD_LIBRARY_PATH_ORIG", "")

if Path(sys.executable).stem == "fcm-batch":
    from fcm_desktop.cli.main import main
else:
    from fcm_desktop.gui.app.main import main

sys.exit(main())
