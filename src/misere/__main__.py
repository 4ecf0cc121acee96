from misere._cli import main

raise SystemExit(main())
