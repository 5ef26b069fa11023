from fcm_desktop.gui.app.main import main

raise SystemExit(main())
