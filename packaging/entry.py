"""The script behind both executables; the file's name decides which one it is."""

import sys
from pathlib import Path

if Path(sys.executable).stem == "fcm-batch":
    from fcm_desktop.cli.main import main
else:
    from fcm_desktop.gui.main import main

sys.exit(main())
