from fcm_desktop.gui.main import main

raise SystemExit(main())
