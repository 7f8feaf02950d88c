from utterd.cli import main

raise SystemExit(main())
